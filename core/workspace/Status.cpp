// SPDX-License-Identifier: MIT
#include "core/workspace/Status.h"

#include "core/schedule/AgentService.h"
#include "core/workspace/Schedules.h"

namespace decant {
namespace {

using Kind = Problem::Kind;

/// For each table, of the schedules that feed it or of the jobs that those follow.
QHash<Id, QDateTime> nextStartsOf(const Timetable& timetable)
{
    QHash<Id, QDateTime> starts;
    for (const Schedule& schedule : timetable.schedules) {
        const Schedule* head = timetable.headOf(schedule);
        const QDateTime next = head ? timetable.states[head->id].next : QDateTime();
        for (const Id id : schedule.tableIds)
            if (next.isValid() && next <= starts.value(id, next))
                starts.insert(id, next);
    }
    return starts;
}

void addSystemProblems(Status& status)
{
    const qint64 inNeed = status.schedulers.schedulesInNeed;
    if (inNeed > 0 && !status.schedulers.hasAny)
        status.problems.push_back(
            {Kind::NoScheduler,
             {},
             tr("No scheduler is running, so the active schedules (%1) do not start.").arg(formatCount(inNeed))});
    for (const System& system : std::as_const(status.timetable.systems)) {
        const Health health = status.timetable.health.value(system.id);
        if (health.status == Health::Status::Suspended)
            status.problems.push_back({Kind::Suspended, system.name,
                                       tr("The schedules of %1 are suspended. %2").arg(system.name, health.error),
                                       system.id});
        if (health.status == Health::Status::Down && status.schedulers.hasAny && !system.isPaused)
            status.problems.push_back({Kind::Unreachable, system.name,
                                       tr("%1 does not answer. %2").arg(system.name, health.error), system.id});
    }
}

/// A schedule's failure stays one when a run with another query has succeeded since.
void addScheduleProblems(Status& status)
{
    QHash<Id, Run> successes;
    for (const TableOverview& table : status.tables)
        if (table.lastRun && table.lastRun->error.isEmpty())
            successes.insert(table.id, *table.lastRun);
    for (const Schedule& schedule : status.timetable.schedules) {
        const QString error = status.timetable.states.value(schedule.id).lastError;
        const auto hides = [&](Id id) {
            return successes.contains(id) &&
                   !(schedule.query + schedule.queryScript + successes[id].occasion.query).isEmpty();
        };
        if (schedule.isActive && !error.isEmpty() && std::ranges::any_of(schedule.tableIds, hides))
            status.problems.push_back({Kind::Failed, schedule.name, tr("%1 has failed. %2").arg(schedule.name, error)});
    }
}

} // namespace

Result<Schedulers> schedulersOf(const Workspace& workspace, const Timetable& timetable)
{
    TRY_SET(const bool hasAgent, isLocked(workspace.paths().agentLock()));
    TRY_SET(const bool hasOneInCharge, isLocked(workspace.paths().schedulerLock()));
    return Schedulers{hasAgent || hasOneInCharge, hasAgent,
                      std::ranges::count_if(timetable.states, [](const ScheduleState& state) {
                          return state.next.isValid() || (state.job && !state.job->isUnderWay);
                      })};
}

Result<Status> statusOf(const Workspace& workspace)
{
    const QDateTime now = workspace.services().clock->now();
    TRY_SET(const Catalog catalog, workspace.catalog());
    Status status;
    TRY_SET(status.timetable, timetableOf(workspace));
    TRY_SET(status.schedulers, schedulersOf(workspace, status.timetable));
    addSystemProblems(status);

    TRY_SET(const std::vector<StaleTable> staleness, staleTimes(workspace.paths(), catalog, status.timetable));
    QSet<Id> stale;
    for (const StaleTable& table : staleness) {
        if (table.from <= now) {
            stale << table.id;
            status.problems.push_back({Kind::Stale, table.name, table.text, table.id});
        }
    }
    TRY_SET(const std::vector<TableStatus> tables, listTables(workspace));
    TRY_SET(const auto recent, catalog.recentRuns(Status::recentRuns));
    const QHash<Id, QDateTime> starts = nextStartsOf(status.timetable);
    for (const TableStatus& table : tables) {
        status.tables.push_back({table, recent[table.id], starts[table.id], stale.contains(table.id)});
        if (const std::optional<Run>& run = table.lastRun;
            run && !run->error.isEmpty() &&
            !(run->awaitsRetry(now) && status.timetable.states.value(run->occasion.scheduleId).job))
            status.problems.push_back({Kind::Failed, table.name,
                                       tr("The last run of %1 did not succeed. %2").arg(table.name, run->error),
                                       run->id});
    }
    addScheduleProblems(status);
    std::ranges::stable_sort(status.problems, {}, &Problem::kind);
    return status;
}

Result<std::vector<Event>> eventsOf(const Workspace& workspace, bool ofAudit, int limit)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.events(ofAudit, limit);
}

bool isAgentInstalled(const Workspace& workspace)
{
    return AgentService::of(workspace.paths().root).isInstalled();
}

Result<QStringList> installAgent(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<System> systems, catalog.all<System>());
    TRY_SET(const Settings settings, catalog.settings());
    QStringList warnings;
    for (const System& system : systems)
        warnings << secretWarnings(system);
    for (const QString& url : {settings.webhookUrl, settings.pingUrl})
        if (url.startsWith("env:"))
            warnings
                << tr("A service does not have the variable %1. Set it in ~/.config/environment.d.").arg(url.sliced(4));
    const QString& folder = workspace.paths().root;
    TRY(AgentService::of(folder).install(QCoreApplication::applicationDirPath() + "/decant-cli", folder));
    return warnings;
}

QString agentInstalledText()
{
    return tr("The agent runs as a user service, and starts when you log on. To keep it going after you log off: "
              "loginctl enable-linger");
}

Result<> uninstallAgent(const Workspace& workspace)
{
    return AgentService::of(workspace.paths().root).uninstall();
}

} // namespace decant
