// SPDX-License-Identifier: MIT
#include "ui/runs/RunsPage.h"

#include "core/workspace/Records.h"

#include <QHeaderView>
#include <QTabWidget>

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
            {tr("Mode"),
             [](const Run& run) { return Look{run.mode == Run::Mode::Delta ? tr("Delta") : tr("Full"), Tone::Muted}; }},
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
    m_list->setWidths({22, 15, 7, 16, 10, 11, 10, 10, 11, 9, 10});
    m_list->horizontalHeader()->setStretchLastSection(false);
    m_list->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* log = new Grid("runLog", tr("Log"), &m_log);
    log->setWidths({10});
    log->setWordWrap(true);
    log->verticalHeader()->setMinimumSectionSize(log->verticalHeader()->defaultSectionSize());
    log->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QPushButton* rows = button(tr("Show rows"), "runShowRows");
    auto* tabs = new QTabWidget;
    tabs->setObjectName("runTabs");
    tabs->addTab(log, tr("Log"));
    tabs->addTab(m_changes, tr("Changes"));
    connect(tabs, &QTabWidget::currentChanged, this, &RunsPage::showChanges);
    QWidget* details = panel(column({row({m_title, Grow{m_facts}, rows, m_again}), m_banner, Grow{tabs}}));
    m_body = new EmptyState(splitter(Qt::Vertical, m_list, 52, details, 48),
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
    QStringList facts{run->mode == Run::Mode::Delta ? tr("Delta load") : tr("Full load")};
    if (run->status == Run::Status::Succeeded)
        facts << tr("%1 rows a second").arg(formatCount(qRound64(run->rowsPerSecond())));
    if (run->attempts > 1)
        facts << tr("%1 attempts").arg(run->attempts);
    m_facts->setText(facts.join(u"  ·  "));
    m_banner->showRun(*run);
    m_again->setEnabled(!session().runs().has(run->tableId));
    m_log.setItems(runLog(workspace(), run->id).value_or(std::vector<LogLine>()));
    showChanges();
}

void RunsPage::showChanges()
{
    constexpr qint64 mostRows = 1000;
    if (!chosen() || m_changes->isHidden())
        return;
    m_reading.start([workspace = workspace(),
                     id = chosen()->id](const Cancel& cancel) { return changesOf(workspace, id, mostRows, cancel); },
                    [this](const Result<std::vector<Change>>& changes) {
                        m_changes->setPlaceholder(changes ? tr("The history has no change from this run.")
                                                          : changes.error().text());
                        m_changes->setChanges(changes.value_or(std::vector<Change>()));
                    });
}

} // namespace decant::ui
