// SPDX-License-Identifier: MIT
#include "ui/runs/RunsPage.h"

#include "core/workspace/RunExport.h"

#include <QFileDialog>
#include <QHeaderView>

namespace decant::ui {
namespace {

constexpr int mostRunsListed = 500;

enum Period { AnyTime, Today, LastWeek, Dates };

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
            count(tr("Rejected"), &RunCounts::rejected),
            count(tr("Warnings"), &RunCounts::warnings),
            {tr("Trigger"), [](const Run& run) {
                 return Look{
                     .text = triggerWord(run.occasion.trigger), .tone = Tone::Muted, .toolTip = run.occasion.schedule};
             }}};
}

} // namespace

RunsPage::RunsPage(Session& session)
    : Page(session),
      m_runs(runHeadings()),
      m_list(new Grid("runList", tr("Runs"), &m_runs)),
      m_status(comboBox("runStatus", {tr("Any status"), tr("Running"), tr("Succeeded"), tr("Failed"), tr("Cancelled"),
                                      tr("Interrupted")})),
      m_period(comboBox("runPeriod", {tr("Any time"), tr("Today"), tr("Last 7 days"), tr("From … to …")})),
      m_details(new RunDetails(session)),
      m_events(new EventList(workspace(), false)),
      m_audit(new EventList(workspace(), true))
{
    m_list->setWidths({18, 14, 6, 15, 9, 9, 9, 9, 11, 8, 9, 9, 10});
    m_list->horizontalHeader()->setStretchLastSection(false);
    m_list->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setPlaceholder(tr("No run matches."));
    m_body = new EmptyState(panel(column({filterBar(), Grow{splitter(Qt::Vertical, m_list, 50, m_details, 50)}})),
                            {"runs",
                             tr("No runs yet"),
                             tr("Each extraction shows here with its progress, counts and log."),
                             {leadingTo(primaryButton(tr("New extraction"), "runFirst"), Screen::Guide)}});
    m_tabs->setObjectName("historyTabs");
    m_tabs->addTab(panel(column({m_body})), tr("Runs"));
    m_tabs->addTab(m_events, tr("Events"));
    m_tabs->addTab(m_audit, tr("Audit log"));
    for (int i = 0; i < m_tabs->count(); ++i)
        m_tabs->widget(i)->layout()->setContentsMargins(0, 10, 0, 0);
    arrange(tr("Runs"), {}, m_tabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, &RunsPage::refresh);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunsPage::showDetails);
}

QLayout* RunsPage::filterBar()
{
    for (const auto& [date, name, daysAgo] : {std::tuple(m_from, tr("From"), 30), std::tuple(m_until, tr("To"), 0)}) {
        date->setAccessibleName(name);
        date->setDisplayFormat("yyyy-MM-dd");
        date->setCalendarPopup(true);
        date->setDate(QDate::currentDate().addDays(-daysAgo));
        connect(date, &QDateEdit::dateChanged, this, [this] { showRuns(0); });
    }
    for (const auto& [combo, name] :
         {std::pair(m_table, tr("Table")), std::pair(m_status, tr("Status")), std::pair(m_period, tr("Period"))}) {
        combo->setAccessibleName(name);
        connect(combo, &QComboBox::activated, this, [this] { showRuns(0); });
    }
    m_table->setFixedWidth(charWidths(26));
    QPushButton* save = button(tr("Export…"), "runExport");
    connect(save, &QPushButton::clicked, this, &RunsPage::exportAll);
    return row({m_table, m_status, m_period, m_from, m_until, Grow{m_count}, save});
}

RunFilter RunsPage::filter() const
{
    RunFilter filter{.tableId = m_table->currentData().toLongLong(), .limit = mostRunsListed};
    if (m_status->currentIndex() > 0)
        filter.status = static_cast<Run::Status>(m_status->currentIndex() - 1);
    const int period = m_period->currentIndex();
    if (period == Today || period == LastWeek)
        filter.from = QDate::currentDate().addDays(period == Today ? 0 : -6).startOfDay();
    if (period == Dates) {
        filter.from = m_from->date().startOfDay();
        filter.until = m_until->date().addDays(1).startOfDay();
    }
    return filter;
}

void RunsPage::offerTables()
{
    const QVariant chosenId = m_table->currentData();
    m_table->clear();
    m_table->addItem(tr("All tables"));
    for (const Listed& table : orReport(workspace().list<Table>()))
        m_table->addItem(table.name, table.id);
    m_table->setCurrentIndex(std::max(m_table->findData(chosenId), 0));
}

void RunsPage::open(Id runId)
{
    offerTables();
    if (runId != 0)
        m_tabs->setCurrentIndex(0);
    showRuns(runId);
    refresh();
    if (runId == 0 || m_runs.rowOf(runId) >= 0)
        return;
    // The filter leads to it, however long ago it was.
    const Result<Run> run = runById(workspace(), runId);
    if (!run) {
        emit session().failed({.message = tr("Run %1 is no longer kept.").arg(runId)});
        return;
    }
    m_table->setCurrentIndex(m_table->findData(run->tableId));
    m_status->setCurrentIndex(0);
    m_period->setCurrentIndex(Dates);
    m_from->setDate(run->started.toLocalTime().date());
    m_until->setDate(m_from->date());
    showRuns(runId);
}

void RunsPage::refresh()
{
    if (m_tabs->currentIndex() > 0)
        (m_tabs->currentWidget() == m_events ? m_events : m_audit)->refresh();
    else // Whoever watches the newest run goes on watching the newest.
        showRuns(m_list->currentRow() > 0 ? chosen()->id : 0);
}

void RunsPage::showRuns(Id chosenId)
{
    m_runs.setItems(orReport(history(workspace(), filter())));
    const bool isEmpty = m_runs.items().empty();
    m_body->setEmpty(isEmpty && orReport(history(workspace(), {.limit = 1})).empty());
    m_details->setVisible(!isEmpty);
    for (QDateEdit* date : {m_from, m_until})
        date->setVisible(m_period->currentIndex() == Dates);
    if (!m_exporting.isBusy())
        m_count->setText(m_runs.rowCount() == mostRunsListed ? tr("The newest %1 are shown.").arg(mostRunsListed)
                                                             : QString());
    if (const int line = std::max(m_runs.rowOf(chosenId), 0); line != m_list->currentRow())
        m_list->selectRow(line);
    showDetails();
}

void RunsPage::showDetails()
{
    if (const Run* run = chosen())
        m_details->showRun(*run, filter());
}

void RunsPage::exportAll()
{
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Export the matching runs"), "runs.csv", tr("CSV (*.csv)"));
    if (path.isEmpty())
        return;
    RunFilter all = filter();
    all.limit = -1;
    m_count->setText(tr("Exporting…"));
    m_exporting.start(
        [workspace = workspace(), all, path](const Cancel& cancel) { return exportRuns(workspace, all, path, cancel); },
        [this, path](const Result<qint64>& count) {
            m_count->setText(count ? tr("Wrote %1 runs to %2.").arg(formatCount(*count), path) : count.error().text());
        });
}

} // namespace decant::ui
