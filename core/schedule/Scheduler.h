// SPDX-License-Identifier: MIT
#pragma once

#include "core/schedule/Jobs.h"
#include "core/schedule/Watch.h"

#include <QTimer>

namespace decant {

/// Starts schedules when they are due. Of all schedulers on a workspace, the one that holds its lock is in charge, and
/// another takes over when that one goes. It belongs to the thread that made it.
class Scheduler : public QObject {
    Q_OBJECT

public:
    enum class Role {
        Agent,
        Window,
        ByHand, ///< Never in charge: it runs only what it is told to, and waits for the retries.
    };

    /// `stop` ends a script that runs.
    static Result<std::unique_ptr<Scheduler>> create(ScheduleServices services, Role role, const Cancel& stop);
    Scheduler(ScheduleServices services, Role role, const Cancel& stop, Catalog catalog);

    /// Ticks twice a second from now on. Timers stop while a machine sleeps, so only the clock says what is due.
    void start();
    void tick();

    bool isInCharge() const { return m_charge != nullptr; }
    /// No job is held, and no heartbeat is under way.
    bool isIdle() const { return m_jobs.count() == 0 && m_watch.isIdle(); }
    Jobs& jobs() { return m_jobs; }
    Alerts& alerts() { return m_context.alerts; }

signals:
    void tookCharge();
    /// Once for each new trouble.
    void failed(const decant::Error& error);

private:
    Result<> work();
    Result<> takeCharge();
    Result<> follow();
    Result<> claimDueStarts(const Schedule& known);
    Result<> adoptJobs();
    void report(const Error& error);

    const Role m_role;
    ScheduleContext m_context;
    FileLock m_presence; ///< Tells a window that an agent is there.
    FileLock m_charge;
    Revision m_seen;
    Timetable m_timetable;
    QString m_lastTrouble;
    Watch m_watch;
    Jobs m_jobs;
    QTimer m_ticks;
};

} // namespace decant
