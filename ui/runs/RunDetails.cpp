// SPDX-License-Identifier: MIT
#include "ui/runs/RunDetails.h"

#include "core/workspace/Maps.h"
#include "core/workspace/Records.h"

#include <QHeaderView>
#include <QTabWidget>

namespace decant::ui {
namespace {

std::vector<std::pair<QString, QString>> particularsOf(const Run& run)
{
    const QStringList phases{tr("Connecting %1"), tr("reading %1"), tr("checking %1"), tr("committing %1")};
    QStringList times;
    for (qsizetype i = 0; i < std::ssize(run.phaseSeconds); ++i)
        times << phases.value(i).arg(formatSeconds(run.phaseSeconds[i]));
    std::vector<std::pair<QString, QString>> facts{
        {tr("Trigger"), (triggerWord(run.occasion.trigger) + ". " + run.occasion.note).trimmed()},
        {tr("Schedule"), run.occasion.schedule},
        {tr("Query"), run.occasion.query},
        {tr("Attempts"), QString::number(run.attempts)},
        {tr("Time per stage"), times.join(", ")},
        {tr("Address"), run.reached.address},
        {tr("Client"), run.reached.client},
        {tr("Account"), run.reached.account}};
    std::erase_if(facts, [](const auto& fact) { return fact.second.isEmpty(); });
    return facts;
}

} // namespace

RunDetails::RunDetails(Session& session)
    : m_session(session),
      m_log({{tr("Time"),
              [](const LogLine& line) { return Look{line.time.toLocalTime().toString(u"HH:mm:ss"), Tone::Muted}; }},
             {tr("Log"), [](const LogLine& line) { return Look{line.text}; }}}),
      m_particulars({{{}, [](const Fact& fact) { return Look{fact.first, Tone::Muted}; }},
                     {{}, [](const Fact& fact) { return Look{fact.second}; }}}),
      m_banner(new RunBanner(session, "runBanner"))
{
    auto* log = new Grid("runLog", tr("Log"), &m_log);
    log->setWidths({10});
    log->setWordWrap(true);
    log->horizontalHeader()->hide();
    log->verticalHeader()->setMinimumSectionSize(log->verticalHeader()->defaultSectionSize());
    log->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    auto* particulars = new Grid("runParticulars", tr("Details"), &m_particulars);
    particulars->setWidths({18});
    particulars->horizontalHeader()->hide();
    auto* tabs = new QTabWidget;
    tabs->setObjectName("runTabs");
    tabs->addTab(log, tr("Log"));
    tabs->addTab(particulars, tr("Details"));
    tabs->addTab(m_changes, tr("Changes"));
    tabs->addTab(m_rejects, tr("Rejected"));
    tabs->addTab(m_chart, tr("Over time"));
    QPushButton* rows = button(tr("Show rows"), "runShowRows");
    setLayout(column({row({m_title, Grow{m_facts}, rows, m_again}), m_banner, Grow{tabs}}));

    connect(tabs, &QTabWidget::currentChanged, this, &RunDetails::showTab);
    connect(m_again, &QPushButton::clicked, this, [this] { m_session.runAgain(m_run); });
    connect(rows, &QPushButton::clicked, this, [this] { emit m_session.navigate(Screen::Data, m_run.tableId); });
    connect(m_chart, &RunChart::picked, this, [this](Id runId) { emit m_session.navigate(Screen::Runs, runId); });
}

void RunDetails::showRun(const Run& run, const RunFilter& filter)
{
    m_run = run;
    m_filter = filter;
    m_filter.tableId = run.tableId;
    m_title->setText(tr("Run %1 of %2").arg(QString::number(run.id), run.table));
    QStringList facts{run.mode == Run::Mode::Delta ? tr("Delta load") : tr("Full load")};
    if (run.status == Run::Status::Succeeded && run.counts.read > 0)
        facts << tr("%1 rows a second").arg(formatCount(qRound64(run.rowsPerSecond())));
    if (run.counts.ignored > 0)
        facts << tr("%1 ignored").arg(formatCount(run.counts.ignored));
    if (run.attempts > 1)
        facts << tr("%1 attempts").arg(run.attempts);
    m_facts->setText(facts.join(u"  ·  "));
    m_banner->showRun(run);
    m_again->setEnabled(!m_session.runs().has(run.tableId));
    m_log.setItems(runLog(m_session.workspace(), run.id).value_or(std::vector<LogLine>()));
    m_particulars.setItems(particularsOf(run));
    showTab();
}

void RunDetails::showTab()
{
    constexpr qint64 mostRows = 1000;
    if (!m_chart->isHidden())
        m_chart->setRuns(history(m_session.workspace(), m_filter).value_or(std::vector<Run>()), m_run.id);
    if (!m_rejects->isHidden())
        m_reading.start([workspace = m_session.workspace(),
                         id = m_run.id](const Cancel&) { return rejectsOf(workspace, id, mostRows); },
                        [this](const Result<std::vector<Reject>>& rejects) {
                            m_rejects->setRejects(rejects.value_or(std::vector<Reject>()),
                                                  rejects ? tr("This run has rejected no row.")
                                                          : rejects.error().text());
                        });
    if (m_changes->isHidden())
        return;
    m_reading.start([workspace = m_session.workspace(),
                     id = m_run.id](const Cancel& cancel) { return changesOf(workspace, id, mostRows, cancel); },
                    [this](const Result<std::vector<Change>>& changes) {
                        m_changes->setPlaceholder(changes ? tr("The history has no change from this run.")
                                                          : changes.error().text());
                        m_changes->setChanges(changes.value_or(std::vector<Change>()));
                    });
}

} // namespace decant::ui
