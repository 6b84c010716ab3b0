// SPDX-License-Identifier: MIT
#include "ui/Session.h"

namespace decant::ui {

Session::Session(Workspace workspace)
    : m_workspace(std::move(workspace)), m_keptOpen(m_workspace.keepOpen()), m_scheduler(m_workspace)
{
    connect(&m_scheduler, &SchedulerThread::failed, this, &Session::failed);
    connect(&m_scheduler, &SchedulerThread::notified, this, &Session::notified);
    connect(&m_ticks, &QTimer::timeout, this, &Session::poll);
    connect(&m_runs, &RunQueue::progressed, this, &Session::poll);
    connect(&m_runs, &RunQueue::finished, this, [this](Id, const Result<Run>& outcome) {
        if (!outcome)
            emit failed(outcome.error());
        emit changed();
    });
    m_ticks.start(std::chrono::seconds(1));
}

void Session::run(Id tableId, const RunOptions& options)
{
    if (const Result<RunOrder> order = orderRun(m_workspace, tableId, options))
        m_runs.add(*order);
    else
        emit failed(order.error());
    emit changed();
}

void Session::runAgain(const Run& run, bool allowDeletes)
{
    const Occasion& before = run.occasion;
    RunOptions options{.allowDeletes = allowDeletes};
    if (!before.query.isEmpty())
        options.occasion = {.scheduleId = before.scheduleId,
                            .schedule = before.schedule,
                            .time = m_workspace.services().clock->now(),
                            .query = before.query};
    this->run(run.tableId, options);
}

void Session::runSchedule(Id scheduleId)
{
    startScheduler();
    m_scheduler.startNow(scheduleId);
    QTimer::singleShot(std::chrono::milliseconds(150), this, &Session::poll);
}

void Session::runAll(const std::vector<Listed>& tables)
{
    for (const Listed& table : tables)
        run(table.id);
}

void Session::runAdded(const Result<Added>& added)
{
    if (!added) {
        emit failed(added.error());
        return;
    }
    for (const Extraction& each : added->tables)
        run(each.table.id);
    if (!added->problems.isEmpty())
        emit failed({.message = added->problems.mid(0, 5).join(u' '),
                     .advice = tr("Not added: %1. The others were.").arg(added->problems.size())});
}

void Session::poll()
{
    const Result<Revision> revision = revisionOf(m_workspace);
    if (!revision)
        emit failed(revision.error());
    else if (std::exchange(m_seen, *revision) != *revision)
        emit changed();
}

} // namespace decant::ui
