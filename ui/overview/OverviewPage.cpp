// SPDX-License-Identifier: MIT
#include "ui/overview/OverviewPage.h"

#include "core/catalog/Hours.h"
#include "core/workspace/Demo.h"

#include <QHeaderView>

namespace decant::ui {
namespace {

Look outcomeLook(const TableOverview& table)
{
    Look look = statusLook(table.lastRun);
    if (!table.lastRun)
        return look;
    const Run& run = *table.lastRun;
    if (run.status == Run::Status::Running) {
        look.text = run.progressText();
        look.share = run.fractionRead();
    }
    if (run.status != Run::Status::Succeeded)
        return look;
    QStringList parts;
    for (const auto& [count, phrase] :
         {std::pair(run.counts.inserted, tr("%1 inserted")), std::pair(run.counts.updated, tr("%1 updated")),
          std::pair(run.counts.deleted, tr("%1 deleted")), std::pair(run.counts.unreadable, tr("%1 not readable"))})
        if (count > 0)
            parts << phrase.arg(formatCount(count));
    look.toolTip =
        tr("%1, in %2").arg(parts.isEmpty() ? tr("No changes") : parts.join(", "), formatSeconds(run.seconds));
    return look;
}

Look stripLook(const TableOverview& table)
{
    Look look;
    QStringList lines;
    for (const Run& run : table.recent) {
        const Look status = statusLook(run);
        look.strip << icon(status.iconName, status.iconTone);
        lines.prepend(tr("Run %1, %2: %3").arg(QString::number(run.id), formatInstant(run.started), status.text));
    }
    look.toolTip = lines.join(u'\n');
    return look;
}

Look freshnessLook(const TableOverview& table)
{
    const QString time = formatInstant(table.freshness.extractedAt);
    return table.isStale ? Look{tr("Stale: %1").arg(formatDay(table.freshness.extractedAt)), Tone::Plain, "warning",
                                Tone::Warning}
                         : Look{time};
}

Look instantLook(const QDateTime& instant)
{
    return {instant.isValid() ? formatInstant(instant) : u"–"_s, Tone::Muted};
}

Look healthLook(const System& system, const Health& health)
{
    if (system.isPaused)
        return {tr("Paused"), Tone::Plain, "paused"};
    // In the order of Health::Status.
    return std::array{Look{tr("Not checked"), Tone::Muted, "cancelled"},
                      Look{tr("Answers"), Tone::Plain, "succeeded", Tone::Good},
                      Look{tr("No answer"), Tone::Plain, "warning", Tone::Warning},
                      Look{tr("Suspended"), Tone::Plain, "failed", Tone::Bad}}
        .at(static_cast<size_t>(health.status));
}

std::pair<QString, Screen> wayTo(const Problem& problem)
{
    using enum Problem::Kind;
    if (problem.kind == Failed)
        return {tr("See why"), Screen::Runs};
    if (problem.kind == Stale)
        return {tr("Open the table"), Screen::Tables};
    return problem.kind == NoScheduler ? std::pair(tr("Settings"), Screen::Settings)
                                       : std::pair(tr("Open the system"), Screen::Systems);
}

} // namespace

OverviewPage::OverviewPage(Session& session)
    : Page(session),
      m_tables({{tr("Table"), [](const TableOverview& table) { return Look{table.name}; }},
                {tr("System"), [](const TableOverview& table) { return Look{table.system.name, Tone::Muted}; }},
                {tr("Rows"), [](const TableOverview& table) { return countLook(table.freshness.rows); }, true},
                {tr("Extracted"), freshnessLook},
                {tr("Last run"), outcomeLook},
                {tr("Recent runs"), stripLook},
                {tr("Watermark"), [](const TableOverview& table) { return instantLook(table.freshness.watermark); }},
                {tr("Next start"), [](const TableOverview& table) { return instantLook(table.nextStart); }}}),
      m_systems({{tr("System"), [](const SystemLine& line) { return Look{line.name}; }},
                 {tr("Health"), [](const SystemLine& line) { return line.health; }},
                 {tr("Details"), [](const SystemLine& line) { return Look{line.detail, Tone::Muted}; }}}),
      m_systemList(new Grid("overviewSystems", tr("Systems"), &m_systems))
{
    m_body = new EmptyState(content(), {"decant",
                                        tr("Welcome to Decant"),
                                        tr("Decant copies data from SAP and ServiceNow into a local database that is "
                                           "instant to search and report on."),
                                        {m_begin, m_sample}});
    arrange(tr("Overview"), {m_runAll}, m_body);
    leadingTo(m_begin, Screen::Guide);
    connect(m_sample, &QPushButton::clicked, this, &OverviewPage::loadSample);
    connect(&m_task, &Task::busyChanged, m_sample, &QPushButton::setDisabled);
    connect(m_runAll, &QPushButton::clicked, this, &OverviewPage::runAll);
}

QWidget* OverviewPage::content()
{
    auto* list = new Grid("overviewTables", tr("Tables"), &m_tables);
    list->setWidths({18, 14, 10, 17, 16, 21, 17, 17});
    list->horizontalHeader()->setStretchLastSection(false);
    list->horizontalHeader()->setSectionResizeMode(4, QHeaderView::Stretch);
    m_systemList->setWidths({18, 17});
    connect(list, &Grid::activated, this, [this](const QModelIndex& index) {
        emit session().navigate(Screen::Data, m_tables.at(index.row()) -> id);
    });
    connect(list, &Grid::clicked, this, [this, list](const QModelIndex& index) {
        if (const int place = list->stripIconUnderMouse(index); place >= 0)
            emit session().navigate(Screen::Runs, m_tables.at(index.row()) -> recent.at(place).id);
    });
    connect(m_systemList, &Grid::activated, this, [this](const QModelIndex& index) {
        emit session().navigate(Screen::Systems, m_systems.at(index.row()) -> id);
    });
    return panel(column({m_attention[0], m_attention[1], m_attention[2], Grow{list}, m_systemList, m_summary}));
}

void OverviewPage::refresh()
{
    const Status status = orReport(statusOf(workspace()));
    m_tables.setItems(status.tables);
    m_body->setEmpty(status.tables.empty());
    m_runAll->setVisible(!status.tables.empty());
    m_begin->setText(status.timetable.systems.isEmpty() ? tr("Connect a system") : tr("New extraction"));
    showProblems(status.problems);
    showSystems(status);

    qint64 rows = 0;
    for (const TableOverview& table : status.tables)
        rows += table.freshness.rows;
    QStringList facts{tr("Tables: %1").arg(formatCount(std::ssize(status.tables))),
                      tr("Rows: %1").arg(formatCount(rows))};
    if (status.schedulers.hasAny && !status.timetable.schedules.empty())
        facts << (status.schedulers.hasAgent ? tr("An agent keeps the schedules going")
                                             : tr("Schedules run while Decant is open"));
    m_summary->setText((facts << tr("Any SQLite tool can read %1").arg(workspace().paths().copy())).join(u"  ·  "));
}

/// The most pressing of each kind, with the names of the others.
void OverviewPage::showProblems(const std::vector<Problem>& problems)
{
    auto first = problems.begin();
    for (Banner* banner : m_attention) {
        if (first == problems.end()) {
            banner->hide();
            continue;
        }
        const Problem& problem = *first;
        QStringList others;
        for (++first; first != problems.end() && first->kind == problem.kind; ++first)
            others << first->subject;
        banner->say(problem.kind >= Problem::Kind::Stale ? Tone::Warning : Tone::Bad,
                    problem.text.left(400) +
                        (others.isEmpty() ? QString() : u' ' + tr("Likewise: %1.").arg(abridged(others))));
        const auto [caption, screen] = wayTo(problem);
        banner->offer(caption, [this, screen = screen, id = problem.id] { emit session().navigate(screen, id); });
    }
}

void OverviewPage::showSystems(const Status& status)
{
    constexpr int mostShown = 4;
    std::vector<SystemLine> lines;
    for (const System& system : status.timetable.systems) {
        const Health health = status.timetable.health[system.id];
        const QString checked =
            health.checkedAt.isValid() ? tr("Checked: %1.").arg(formatInstant(health.checkedAt)) : QString();
        lines.push_back({system.id, system.name, healthLook(system, health),
                         QStringList{checked, whyClosed(system, workspace().services().clock->now()), health.error}
                             .join(u' ')
                             .simplified()});
    }
    std::ranges::sort(lines, {}, [](const SystemLine& line) { return line.name.toCaseFolded(); });
    m_systems.setItems(lines);
    m_systemList->setFixedHeight(
        m_systemList->horizontalHeader()->height() +
        m_systemList->verticalHeader()->defaultSectionSize() * std::min(m_systems.rowCount(), mostShown) + 2);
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
