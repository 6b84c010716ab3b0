// SPDX-License-Identifier: MIT
#include "ui/overview/OverviewPage.h"

#include "core/workspace/Demo.h"
#include "ui/widgets/Grid.h"

namespace decant::ui {
namespace {

Look outcomeLook(const TableStatus& table)
{
    if (!table.lastRun)
        return {};
    const Run& run = *table.lastRun;
    if (run.status == Run::Status::Running)
        return {.text = run.progressText(), .share = run.fractionRead()};
    if (run.status != Run::Status::Succeeded)
        return {run.error, Tone::Muted};
    QStringList parts;
    for (const auto& [count, phrase] :
         {std::pair(run.counts.inserted, tr("%1 inserted")), std::pair(run.counts.updated, tr("%1 updated")),
          std::pair(run.counts.deleted, tr("%1 deleted"))})
        if (count > 0)
            parts << phrase.arg(formatCount(count));
    if (run.counts.unreadable > 0)
        parts << tr("%1 not readable").arg(formatCount(run.counts.unreadable));
    return {tr("%1, in %2").arg(parts.isEmpty() ? tr("No changes") : parts.join(", "), formatSeconds(run.seconds)),
            Tone::Muted};
}

} // namespace

OverviewPage::OverviewPage(Session& session)
    : Page(session),
      m_tables(
          {{tr("Table"), [](const TableStatus& table) { return Look{table.name}; }},
           {tr("System"), [](const TableStatus& table) { return Look{table.system.name, Tone::Muted}; }},
           {tr("Rows"), [](const TableStatus& table) { return countLook(table.freshness.rows); }, true},
           {tr("Extracted"), [](const TableStatus& table) { return Look{formatInstant(table.freshness.extractedAt)}; }},
           {tr("Last run"), [](const TableStatus& table) { return statusLook(table.lastRun); }},
           {tr("Outcome"), outcomeLook}})
{
    auto* list = new Grid("overviewTables", tr("Tables"), &m_tables);
    list->setWidths({26, 18, 12, 18, 16});
    m_body = new EmptyState(panel(column({m_attention, Grow{list}, m_summary})),
                            {"decant",
                             tr("Welcome to Decant"),
                             tr("Decant copies data from SAP and ServiceNow into a local database "
                                "that is instant to search and report on."),
                             {m_begin, m_sample}});
    arrange(tr("Overview"), {m_runAll}, m_body);

    leadingTo(m_begin, Screen::Guide);
    connect(m_sample, &QPushButton::clicked, this, &OverviewPage::loadSample);
    connect(&m_task, &Task::busyChanged, m_sample, &QPushButton::setDisabled);
    connect(m_runAll, &QPushButton::clicked, this, &OverviewPage::runAll);
    connect(list, &Grid::activated, this, [this](const QModelIndex& index) {
        emit this->session().navigate(Screen::Data, m_tables.at(index.row())->id);
    });
}

void OverviewPage::refresh()
{
    m_tables.setItems(orReport(listTables(workspace())));
    const std::vector<TableStatus>& tables = m_tables.items();
    m_body->setEmpty(tables.empty());
    m_runAll->setVisible(!tables.empty());
    m_begin->setText(orReport(workspace().list<System>()).empty() ? tr("Connect a system") : tr("New extraction"));

    qint64 rows = 0;
    QStringList troubled;
    Id troubledRun = 0;
    for (const TableStatus& table : tables) {
        rows += table.freshness.rows;
        if (table.lastRun && !table.lastRun->error.isEmpty()) {
            troubled << table.name;
            troubledRun = table.lastRun->id;
        }
    }
    m_summary->setText(tr("Tables: %1  ·  Rows: %2  ·  Any SQLite tool can read %3")
                           .arg(formatCount(std::ssize(tables)), formatCount(rows), workspace().paths().copy()));
    m_attention->say(Tone::Bad, troubled.isEmpty()
                                    ? QString()
                                    : tr("The last run did not succeed for: %1.").arg(abridged(troubled)));
    m_attention->offer(tr("See why"), [this, troubledRun] { emit session().navigate(Screen::Runs, troubledRun); });
}

void OverviewPage::loadSample()
{
    m_task.start([workspace = workspace()](const Cancel& cancel) { return setUpSample(workspace, cancel); },
                 [this](const Result<std::vector<Id>>& tableIds) {
                     for (const Id id : orReport(tableIds))
                         session().run(id);
                 });
}

void OverviewPage::runAll()
{
    session().runAll(orReport(tablesDue(workspace())));
}

} // namespace decant::ui
