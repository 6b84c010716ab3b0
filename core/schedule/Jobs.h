// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/FileLock.h"
#include "core/extract/RunQueue.h"
#include "core/schedule/Context.h"

#include <QSet>

#include <map>

namespace decant {

/// Takes jobs through their runs and retries to their end, and starts those that follow. A job is stored in its
/// schedule's state, and belongs to the process that holds that schedule's lock.
class Jobs : public QObject {
    Q_OBJECT

public:
    static constexpr size_t mostAtOnce = 32;

    explicit Jobs(ScheduleContext& context);

    /// From now on a job that waits for a retry is not held, but left in the catalog until it is adopted again.
    void leaveRetries() { m_waitsForRetries = false; }

    /// A job by hand. It takes the place of one that waits, with an event.
    Result<> startNow(Id scheduleId);
    /// Goes on with the schedule's stored job, unless another process does.
    Result<> adopt(Id scheduleId);
    /// Goes on with those whose wait is over.
    Result<> tick();
    /// Ends all as cancelled, and starts none after them.
    void cancelAll();

    bool has(Id scheduleId) const { return m_owned.contains(scheduleId); }
    size_t count() const { return m_owned.size(); }

signals:
    void progressed(const decant::Run& run);
    /// After each attempt.
    void ran(const decant::Run& run);
    void ended(decant::Id scheduleId, bool succeeded);
    /// The job is left in the catalog, until its system may be used.
    void held(decant::Id scheduleId);
    void failed(const decant::Error& error);

private:
    Result<bool> take(Id scheduleId);
    Result<> advance(Id scheduleId);
    Result<> begin(const Schedule& schedule, const QDateTime& lastSuccess, Job& job) const;
    Result<> recover(Job& job) const;
    Result<> startRuns(const Schedule& schedule, Job& job);
    Result<> settle(Id tableId, const Result<Run>& outcome);
    Result<> planRetry(const Schedule& schedule, Job& job);
    Result<> noteRetry(const Job& job, Id tableId, const QDateTime& retryAt, const QString& line) const;
    Result<> finish(const Schedule& schedule, const Job& job);
    Result<std::vector<Schedule>> followersToStart(const Schedule& schedule, bool succeeded) const;
    /// False when the schedule still has a job.
    Result<bool> enqueue(Id scheduleId, const Occasion& occasion) const;
    Result<> store(Id scheduleId, const Job& job) const;
    Result<std::optional<Run>> latestRun(const Job& job, Id tableId) const;

    ScheduleContext& m_context;
    bool m_waitsForRetries = true;
    bool m_isCancelled = false;
    std::map<Id, FileLock> m_owned;
    QHash<Id, Id> m_running; ///< The schedule of each table in the queue.
    RunQueue m_queue;        ///< Last, so that its runs have ended before the locks go.
};

} // namespace decant
