// SPDX-License-Identifier: MIT
#pragma once

#include "core/schedule/Timetable.h"
#include "core/workspace/Tables.h"

/// How the whole workspace stands, for the Overview and for outside monitoring.
namespace decant {

struct Problem {
    /// The most pressing first.
    enum class Kind { NoScheduler, Suspended, Failed, Stale, Unreachable };

    Kind kind = Kind::Failed;
    QString subject;
    QString text;
    Id id = 0; ///< Of the system, the failed run or the stale table.
};

constexpr auto namesOf(Problem::Kind)
{
    return std::array{"no-scheduler", "suspended", "failed", "stale", "unreachable"};
}

struct TableOverview : TableStatus {
    std::vector<Run> recent; ///< Oldest first, with only their id, status and start.
    QDateTime nextStart;
    bool isStale = false;
};

struct Schedulers {
    bool hasAny = false;
    bool hasAgent = false;
    qint64 schedulesInNeed = 0; ///< The active ones that have a start or a retry to come.
};

struct Status {
    static constexpr int recentRuns = 10;

    Timetable timetable;
    Schedulers schedulers;
    std::vector<TableOverview> tables;
    std::vector<Problem> problems;

    /// A system that is away for a moment is no failure yet.
    bool isSound() const { return problems.empty() || problems.front().kind == Problem::Kind::Unreachable; }
};

Result<Schedulers> schedulersOf(const Workspace& workspace, const Timetable& timetable);
Result<Status> statusOf(const Workspace& workspace);

/// Newest first: the audit log, or what the scheduler has had to say.
Result<std::vector<Event>> eventsOf(const Workspace& workspace, bool ofAudit, int limit);

bool isAgentInstalled(const Workspace& workspace);
/// Gives the warnings about secrets that the service may not reach.
Result<QStringList> installAgent(const Workspace& workspace);
QString agentInstalledText();
Result<> uninstallAgent(const Workspace& workspace);

} // namespace decant
