// SPDX-License-Identifier: MIT
#include "core/workspace/Schedules.h"

#include "core/query/Resolve.h"
#include "core/schedule/QueryScript.h"
#include "core/schedule/Starts.h"
#include "core/transform/Mapper.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Filters.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Runs.h"

namespace decant {
namespace {

using Frequency = Timing::Frequency;

Result<Id> systemOf(const Workspace& workspace, const std::vector<Id>& tableIds)
{
    TRY_SET(std::vector<TableStatus> tables, listTables(workspace));
    std::erase_if(tables, [&](const TableStatus& table) { return std::ranges::count(tableIds, table.id) == 0; });
    if (tables.size() != tableIds.size())
        return invalid(tr("A table of this schedule no longer exists."));
    for (const TableStatus& table : tables)
        if (table.system.id != tables.front().system.id)
            return invalid(tr("%1 and %2 are tables of different systems.").arg(tables.front().name, table.name),
                           tr("Give each system a schedule, and start one after the other."));
    return tables.front().system.id;
}

Result<> checkQuery(const Workspace& workspace, const Schedule& schedule, const QString& query)
{
    TRY_SET(const Calendar calendar, workspace.calendar());
    for (const Id id : query.isEmpty() ? std::vector<Id>() : schedule.tableIds) {
        TRY_SET(const Extraction each, loadExtraction(workspace, id));
        const auto& [model, table] = each;
        if (sourceKeyOf(table, model.entity).isEmpty())
            return invalid(tr("%1 has no key, so a query cannot load a part of it.").arg(table.name));
        const Result<QString> inFields = inSourceFields(query, table, model.entity);
        if (const Result<Filter> filter =
                inFields ? resolveFilter(*inFields, model.entity, calendar) : Failure(inFields.error());
            !filter)
            return invalid(
                tr("The query \"%1\" does not fit %2. %3").arg(query.left(200), table.name, filter.error().message),
                filter.error().advice);
    }
    return {};
}

Result<> checkChain(const Timetable& timetable, const Schedule& schedule, const Schedule& before)
{
    const Id afterId = schedule.timing.afterId;
    const Schedule* leader = timetable.find(afterId);
    if (afterId == 0)
        return {};
    if (!leader)
        return invalid(tr("The job to start after no longer exists."));
    if (timetable.wouldLoop(schedule.id, afterId))
        return invalid(tr("Starting %1 after %2 would make a loop.").arg(schedule.name, leader->name));
    if (!leader->isActive && schedule.isActive && afterId != before.timing.afterId)
        return invalid(tr("%1 is not active, so nothing starts after it.").arg(leader->name), tr("Activate it first."));
    return {};
}

/// Within a transaction. The starts count anew when the timing has changed or the schedule was inactive.
Result<> store(const Catalog& catalog, Schedule& schedule, const Schedule& before, const QDateTime& now)
{
    TRY(catalog.save(schedule));
    if (before.id != 0 && schedule.timing == before.timing && schedule.isActive == before.isActive)
        return {};
    return catalog.change<ScheduleState>(schedule.id, [&](ScheduleState& state) {
        state.since = state.plannedAt = now;
        state.next = schedule.isActive ? nextStart(schedule.timing, now, now) : QDateTime();
        if (!schedule.isActive && before.isActive && state.job && !state.job->isUnderWay)
            state.job->isStopped = true;
        return Result<>();
    });
}

} // namespace

QStringList notesOnChains(const Timetable& timetable, const std::vector<Id>& scheduleIds)
{
    QStringList notes;
    for (const Id id : scheduleIds) {
        const Schedule& schedule = *timetable.find(id);
        if (const QStringList stopped = timetable.followersOf(id); !schedule.isActive && !stopped.isEmpty())
            notes << tr("While %1 is inactive, these jobs after it do not start either: %2.")
                         .arg(schedule.name, stopped.join(", "));
        if (schedule.isActive && !timetable.headOf(schedule))
            notes << tr("%1 does not start, since a job before it is inactive.").arg(schedule.name);
    }
    return notes;
}

Result<Timetable> timetableOf(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Timetable timetable, Timetable::read(catalog));
    // As the next scheduler will find them.
    for (auto [id, state] : timetable.states.asKeyValueRange()) {
        if (state.job && state.job->isUnderWay) {
            TRY_SET(state.job->isUnderWay, isLocked(workspace.paths().scheduleLock(id)));
        }
        if (state.job && state.job->isStopped && !state.job->isUnderWay)
            state.job.reset();
    }
    return timetable;
}

QString inWords(const Timetable& timetable, const Timing& timing)
{
    const Schedule* leader = timetable.find(timing.afterId);
    return inWords(timing, leader ? leader->name : QString());
}

QString describeJob(const Timetable& timetable, const Schedule& schedule, const QDateTime& now)
{
    const ScheduleState state = timetable.states[schedule.id];
    if (!state.job)
        return state.lastError.isEmpty() ? QString() : tr("The last job failed. %1").arg(state.lastError);
    if (state.job->isUnderWay)
        return tr("Running.");
    if (state.job->due > now)
        return tr("Retry %1 of %2 follows at %3.")
            .arg(QString::number(state.job->retries), QString::number(schedule.retries),
                 state.job->due.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss"));
    return (tr("Waiting to start.") + u' ' + timetable.whyHeld(schedule.systemId, now)).trimmed();
}

Result<Schedule> saveSchedule(const Workspace& workspace, Schedule schedule, const Cancel& cancel)
{
    TRY_SET(schedule, checked(std::move(schedule)));
    TRY_SET(schedule.systemId, systemOf(workspace, schedule.tableIds));
    const QDateTime now = workspace.services().clock->now();
    TRY(testQuery(workspace, schedule, cancel));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.transact([&]() -> Result<> {
        TRY_SET(const Timetable timetable, Timetable::read(catalog));
        const Schedule before = timetable.find(schedule.id) ? *timetable.find(schedule.id) : Schedule();
        TRY(checkChain(timetable, schedule, before));
        if (schedule.timing.frequency == Frequency::Once && schedule.timing != before.timing &&
            !nextStart(schedule.timing, now, now).isValid())
            return invalid(tr("That start is in the past."));
        return store(catalog, schedule, before, now);
    }));

    return schedule;
}

Result<QStringList> setActive(const Workspace& workspace, const std::vector<Id>& scheduleIds, bool isActive)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    QStringList notes;
    TRY(catalog.transact([&]() -> Result<> {
        for (const Id id : scheduleIds) {
            TRY_SET(const Schedule before, catalog.get<Schedule>(id));
            Schedule schedule = before;
            schedule.isActive = isActive;
            TRY(store(catalog, schedule, before, workspace.services().clock->now()));
        }
        TRY_SET(const Timetable timetable, Timetable::read(catalog));
        notes = notesOnChains(timetable, scheduleIds);
        return {};
    }));
    return notes;
}

Result<> scheduleTables(const Workspace& workspace, const std::vector<Extraction>& tables, Schedule schedule,
                        const QString& name, const Cancel& cancel)
{
    if (schedule.timing.frequency == Frequency::OnDemand || tables.empty())
        return {};
    TRY_SET(const std::vector<Listed> others, workspace.list<Schedule>());
    schedule.name = freeName(name, namesIn(others));
    for (const Extraction& each : tables)
        schedule.tableIds.push_back(each.table.id);
    TRY(saveSchedule(workspace, schedule, cancel));
    return {};
}

Result<Table> createScheduledTable(const Workspace& workspace, const Extraction& draft, const Schedule& schedule,
                                   const Cancel& cancel)
{
    TRY_SET(const std::vector<Extraction> created, createTables(workspace, {draft}, cancel));
    const Table& table = created.front().table;
    if (const Result<> saved = scheduleTables(workspace, created, schedule, table.name, cancel); !saved) {
        std::ignore = removeTable(workspace, table.id, Approval::Given, {});
        return Failure(saved.error());
    }
    return table;
}

Result<Schedule> cloneSchedule(const Workspace& workspace, Id scheduleId, const QString& name)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Schedule clone, catalog.get<Schedule>(scheduleId));
    TRY_SET(const std::vector<Listed> all, catalog.list<Schedule>());
    clone.id = 0;
    clone.isActive = false;
    TRY_SET(clone.name, checkedName(name.isEmpty() ? freeName(clone.name, namesIn(all)) : name));
    TRY(catalog.transact([&] { return store(catalog, clone, {}, workspace.services().clock->now()); }));
    return clone;
}

Result<Entity> sharedFieldsOf(const Workspace& workspace, const Schedule& schedule)
{
    Entity shared;
    for (const Id id : schedule.tableIds) {
        TRY_SET(const Extraction each, loadExtraction(workspace, id));
        if (id == schedule.tableIds.front())
            shared = each.model.entity;
        std::erase_if(shared.fields,
                      [&](const Field& field) { return !findNamed(each.model.entity.fields, field.name); });
    }
    return shared;
}

std::vector<Listed> possiblePredecessors(const Timetable& timetable, Id scheduleId)
{
    const Schedule* own = timetable.find(scheduleId);
    std::vector<Listed> listed;
    for (const Schedule& each : timetable.schedules)
        if ((each.isActive || (own && own->timing.afterId == each.id)) && !timetable.wouldLoop(scheduleId, each.id))
            listed.push_back({each.id, each.name});
    return listed;
}

Result<std::vector<QDateTime>> startsOf(const Workspace& workspace, const Schedule& schedule, int count,
                                        const QDateTime& from)
{
    constexpr int mostListed = 10'000;
    if (count > mostListed)
        return invalid(tr("At most %1 starts are listed.").arg(formatCount(mostListed)));
    TRY_SET(const Timing timing, checked(schedule.timing));
    const QDateTime now = from.isValid() ? from : workspace.services().clock->now();
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const ScheduleState state, catalog.state<ScheduleState>(schedule.id));
    const Result<Schedule> saved = catalog.get<Schedule>(schedule.id);
    const bool goesOn = !from.isValid() && saved && saved->isActive && saved->timing == timing;
    return nextStarts(timing, goesOn ? state.since : now, now, count);
}

Result<QString> testQuery(const Workspace& workspace, const Schedule& schedule, const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const ScheduleState state, catalog.state<ScheduleState>(schedule.id));
    TRY_SET(QString query, resolveQuery(schedule, state.lastSuccess, workspace.services().clock->now(), cancel));
    Result<> fits = checkQuery(workspace, schedule, query);
    if (!fits && !state.lastSuccess.isValid() && schedule.queryScript.contains("lastSuccess"))
        fits.error().advice = tr("Until the first success, lastSuccess is null.");
    TRY(fits);
    return query;
}

Result<> stopJob(const Workspace& workspace, Id scheduleId)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.change<ScheduleState>(scheduleId, [](ScheduleState& state) -> Result<> {
        if (!state.job)
            return invalid(tr("This schedule has no job under way or waiting."));
        state.job->isStopped = true;
        return {};
    }));
    TRY_SET(const std::vector<Run> runs, catalog.runs({.scheduleId = scheduleId, .status = Run::Status::Running}));
    for (const Run& run : runs)
        std::ignore = cancelRun(workspace, run.id); // It may just have ended.
    return {};
}

Result<std::unique_ptr<Scheduler>> makeScheduler(const Workspace& workspace, Scheduler::Role role, const Cancel& stop)
{
    return Scheduler::create({workspace.paths(), workspace.services().clock, std::bind_front(orderRun, workspace),
                              std::bind_front(pingSystem, workspace)},
                             role, stop);
}

Result<QString> detachFromSchedules(const Catalog& catalog, const QSet<Id>& tableIds, QSet<Id> scheduleIds,
                                    bool isTrial)
{
    TRY_SET(std::vector<Schedule> schedules, catalog.all<Schedule>());
    QStringList emptied;
    QStringList orphans;
    for (Schedule& each : schedules) {
        if (std::erase_if(each.tableIds, [&](Id id) { return tableIds.contains(id); }) > 0 && each.tableIds.empty()) {
            emptied << each.name;
            scheduleIds << each.id;
        }
    }
    for (Schedule& each : schedules) {
        if (!scheduleIds.contains(each.id) && scheduleIds.contains(each.timing.afterId)) {
            orphans << each.name;
            each.timing.frequency = Frequency::OnDemand;
            each.timing.afterId = 0;
        }
        if (!isTrial)
            TRY(scheduleIds.contains(each.id) ? catalog.remove<Schedule>(each.id) : catalog.save(each));
    }
    return (emptied.isEmpty() ? QString() : u' ' + tr("These schedules go too: %1.").arg(abridged(emptied))) +
           (orphans.isEmpty()
                ? QString()
                : u' ' + tr("These jobs follow it, and will start only on demand: %1.").arg(abridged(orphans)));
}

} // namespace decant
