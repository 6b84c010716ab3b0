// SPDX-License-Identifier: MIT
#include "ui/runs/RecentRuns.h"

#include "ui/widgets/Grid.h"
#include "ui/widgets/Parts.h"

#include <QHeaderView>

namespace decant::ui {
namespace {

constexpr int runsShown = 6;

Look outcomeLook(const Run& run, bool namesTable)
{
    Look look = statusLook(run);
    look.toolTip = u"%1: %2. %3"_s.arg(run.table, look.text, run.error).trimmed();
    if (namesTable)
        look.text = run.table;
    return look;
}

} // namespace

RecentRuns::RecentRuns(Session& session, const QString& id)
    : m_session(session),
      m_runs({{{}, [this](const Run& run) { return outcomeLook(run, m_namesTables); }},
              {{}, [](const Run& run) { return Look{formatDay(run.started), Tone::Muted}; }}})
{
    auto* list = new Grid(id, decant::tr("Recent runs"), &m_runs);
    list->horizontalHeader()->hide();
    list->setWidths({14});
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setPlaceholder(decant::tr("Not run yet."));
    list->setFixedHeight(list->verticalHeader()->defaultSectionSize() * runsShown + 2);
    connect(list, &Grid::activated, this,
            [this](const QModelIndex& index) { emit m_session.navigate(Screen::Runs, m_runs.at(index.row())->id); });
    setLayout(column({heading(decant::tr("Recent runs")), list}));
}

void RecentRuns::showRuns(RunFilter filter)
{
    filter.limit = runsShown;
    m_namesTables = filter.scheduleId != 0;
    m_runs.setItems(history(m_session.workspace(), filter).value_or(std::vector<Run>()));
}

} // namespace decant::ui
