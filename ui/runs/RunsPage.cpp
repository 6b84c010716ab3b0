// SPDX-License-Identifier: MIT
#include "ui/runs/RunsPage.h"

#include <QHeaderView>

namespace decant::ui {
namespace {

constexpr int mostRunsListed = 500;

std::vector<ListModel<Run>::Heading> runHeadings()
{
    const auto count = [](const QString& title, qint64 RunCounts::* member) {
        return ListModel<Run>::Heading{title, [member](const Run& run) { return countLook(run.counts.*member); }, true};
    };
    const auto read = [](const Run& run) {
        Look look = countLook(run.counts.read);
        if (run.status == Run::Status::Running)
            look.share = run.fractionRead();
        return look;
    };
    return {{tr("Table"), [](const Run& run) { return Look{run.table}; }},
            {tr("Status"), statusLook},
            {tr("Started"), [](const Run& run) { return Look{formatInstant(run.started)}; }},
            {tr("Duration"),
             [](const Run& run) { return Look{.text = formatSeconds(run.seconds), .alignRight = true}; }, true},
            {tr("Read"), read, true},
            count(tr("Inserted"), &RunCounts::inserted),
            count(tr("Updated"), &RunCounts::updated),
            count(tr("Unchanged"), &RunCounts::unchanged),
            count(tr("Deleted"), &RunCounts::deleted),
            count(tr("Warnings"), &RunCounts::warnings)};
}

} // namespace

RunsPage::RunsPage(Session& session)
    : Page(session),
      m_runs(runHeadings()),
      m_log({{tr("Time"),
              [](const LogLine& line) { return Look{line.time.toLocalTime().toString(u"HH:mm:ss"), Tone::Muted}; }},
             {tr("Log"), [](const LogLine& line) { return Look{line.text}; }}}),
      m_list(new Grid("runList", tr("Runs"), &m_runs)),
      m_banner(new RunBanner(session, "runBanner"))
{
    m_list->setWidths({22, 15, 17, 11, 12, 11, 11, 12, 10, 10});
    m_list->horizontalHeader()->setStretchLastSection(false);
    m_list->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* log = new Grid("runLog", tr("Log"), &m_log);
    log->setWidths({10});
    log->setWordWrap(true);
    log->verticalHeader()->setMinimumSectionSize(log->verticalHeader()->defaultSectionSize());
    log->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QPushButton* rows = button(tr("Show rows"), "runShowRows");
    QWidget* details = panel(column({row({m_title, Grow{m_facts}, rows, m_again}), m_banner, Grow{log}}));
    m_body = new EmptyState(splitter(Qt::Vertical, m_list, 58, details, 42),
                            {"runs",
                             tr("No runs yet"),
                             tr("Each extraction shows here with its progress, counts and log."),
                             {leadingTo(primaryButton(tr("New extraction"), "runFirst"), Screen::Guide)}});
    arrange(tr("Runs"), {}, m_body);

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunsPage::showDetails);
    connect(m_again, &QPushButton::clicked, this, [this] {
        if (chosen())
            this->session().run(chosen()->tableId);
    });
    connect(rows, &QPushButton::clicked, this,
            [this] { emit this->session().navigate(Screen::Data, chosen() ? chosen()->tableId : 0); });
}

void RunsPage::open(Id runId)
{
    refresh();
    m_list->selectRow(std::max(m_runs.rowOf(runId), 0));
}

void RunsPage::refresh()
{
    // Whoever watches the newest run goes on watching the newest.
    const Id kept = m_list->currentRow() > 0 ? chosen()->id : 0;
    m_runs.setItems(orReport(history(workspace(), {.limit = mostRunsListed})));
    m_body->setEmpty(m_runs.items().empty());
    if (const int line = std::max(m_runs.rowOf(kept), 0); line != m_list->currentRow())
        m_list->selectRow(line);
    showDetails();
}

void RunsPage::showDetails()
{
    const Run* run = chosen();
    if (!run)
        return;
    m_title->setText(tr("Run %1 of %2").arg(QString::number(run->id), run->table));
    QStringList facts{tr("Full load")};
    if (run->status == Run::Status::Succeeded)
        facts << tr("%1 rows a second").arg(formatCount(qRound64(run->rowsPerSecond())));
    if (run->attempts > 1)
        facts << tr("%1 attempts").arg(run->attempts);
    m_facts->setText(facts.join(u"  ·  "));
    m_banner->showRun(*run);
    m_again->setEnabled(!session().runs().has(run->tableId));
    m_log.setItems(runLog(workspace(), run->id).value_or(std::vector<LogLine>()));
}

} // namespace decant::ui
