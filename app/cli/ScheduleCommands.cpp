// SPDX-License-Identifier: MIT
#include "app/cli/ScheduleOptions.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Schedules.h"
#include "core/workspace/Status.h"

namespace decant::cli {
namespace {

Result<Schedule> named(const Call& call)
{
    return call.workspace.get<Schedule>(call.text("NAME"));
}

Result<QJsonArray> recordsOf(const Call& call, Id onlyId)
{
    TRY_SET(const Timetable timetable, timetableOf(call.workspace));
    TRY_SET(const std::vector<Listed> tables, call.workspace.list<Table>());
    QJsonArray records;
    for (const Schedule& schedule : timetable.schedules) {
        if (onlyId != 0 && schedule.id != onlyId)
            continue;
        QJsonArray names;
        for (const Listed& table : tables)
            if (std::ranges::count(schedule.tableIds, table.id) > 0)
                names << table.name;
        const ScheduleState state = timetable.states[schedule.id];
        QJsonObject record = toJson(schedule);
        record["system"] = timetable.systems[schedule.systemId].name;
        record["tables"] = names;
        record["when"] = inWords(timetable, schedule.timing);
        record["next"] = instant(state.next);
        record["last_success"] = instant(state.lastSuccess);
        record["state"] = describeJob(timetable, schedule, call.workspace.services().clock->now());
        records << record;
    }
    return records;
}

Result<> save(const Call& call, const Schedule& before)
{
    TRY_SET(Schedule schedule, scheduleIn(call, before));
    TRY_SET(schedule, saveSchedule(call.workspace, schedule, call.cancel));
    TRY_SET(const Timetable timetable, timetableOf(call.workspace));
    QStringList notes = notesOnChains(timetable, {schedule.id});
    TRY_SET(const QJsonArray records, recordsOf(call, schedule.id));
    const QJsonObject record = records.first().toObject();
    const QString next =
        record["next"].isNull() ? QString() : u' ' + tr("The next start is %1.").arg(record["next"].toString());
    call.out.result(tr("Saved the schedule %1. %2.").arg(schedule.name, record["when"].toString()) + next, record);
    TRY_SET(const Schedulers schedulers, schedulersOf(call.workspace, timetable));
    if (!next.isEmpty() && !schedulers.hasAny)
        notes << tr("No scheduler is running. Open the window, or run: decant-cli agent --install");
    std::ranges::for_each(notes, Output::note);
    return {};
}

Result<> edit(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    return save(call, schedule);
}

Result<> list(const Call& call)
{
    TRY_SET(const QJsonArray records, recordsOf(call, 0));
    call.out.records(records, {"name", "system", "active", "when", "next", "state"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY_SET(const QJsonArray records, recordsOf(call, schedule.id));
    call.out.document(records.first());
    return {};
}

Result<> next(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY_SET(const QDateTime from, call.instant("--from"));
    TRY_SET(const int count, call.number("--count", 5));
    TRY_SET(const std::vector<QDateTime> starts, startsOf(call.workspace, schedule, count, from));
    QStringList instants;
    for (const QDateTime& start : starts)
        instants << instant(start).toString();
    call.out.result(instants.isEmpty() ? tr("It has no start by the clock.") : instants.join(u'\n'),
                    QJsonArray::fromStringList(instants));
    return {};
}

Result<> test(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY_SET(const QString query, testQuery(call.workspace, schedule, call.cancel));
    call.out.result(query.isEmpty() ? tr("There is no query, so each table's own filter applies alone.") : query,
                    QJsonObject{{"query", query}});
    return {};
}

Result<> activate(bool isActive, const Call& call)
{
    if (call.has("--all") == call.has("NAME"))
        return invalid(tr("Name the schedules, or give --all."));
    TRY_SET(const std::vector<Listed> all, call.workspace.list<Schedule>());
    std::vector<Id> ids;
    for (const QString& name : call.has("--all") ? namesIn(all) : call.given["NAME"]) {
        TRY_SET(const Schedule schedule, call.workspace.get<Schedule>(name));
        ids.push_back(schedule.id);
    }
    TRY_SET(const QStringList notes, setActive(call.workspace, ids, isActive));
    call.out.result(
        (isActive ? tr("Activated: %1.") : tr("Deactivated: %1.")).arg(ids.size()),
        QJsonObject{{"schedules", static_cast<qint64>(ids.size())}, {"notes", QJsonArray::fromStringList(notes)}});
    std::ranges::for_each(notes, Output::note);
    return {};
}

Result<> clone(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY_SET(const Schedule copy, cloneSchedule(call.workspace, schedule.id, call.text("NEW")));
    call.out.result(tr("Saved the schedule %1, which is not active yet.").arg(copy.name), toJson(copy));
    return {};
}

Result<> stop(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY(stopJob(call.workspace, schedule.id));
    call.out.result(tr("Stopped the job of %1.").arg(schedule.name), QJsonObject{{"stopped", schedule.name}});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Schedule schedule, named(call));
    TRY(call.approved(
        [&](Approval approval) { return removeSchedule(call.workspace, schedule.id, approval, call.cancel); }));
    call.out.result(tr("Removed the schedule %1.").arg(schedule.name), QJsonObject{{"removed", schedule.name}});
    return {};
}

} // namespace

Commands scheduleCommands()
{
    const std::vector<Parameter> several{{"[NAME...]"}, {"--all", {}, tr("Every schedule")}};
    return {
        {"schedule add", tr("Add a schedule"), scheduleOptions(true),
         [](const Call& call) { return save(call, {.name = call.text("NAME")}); }},
        {"schedule edit", tr("Change a schedule"), scheduleOptions(false), edit},
        {"schedule list", tr("List the schedules"), {}, list},
        {"schedule show", tr("Show a schedule's settings"), {{"NAME"}}, show},
        {"schedule next",
         tr("List the next starts"),
         {{"NAME"}, {"--from", "INSTANT", tr("As if it had been saved then")}, {"--count", "N", tr("How many (5)")}},
         next},
        {"schedule test", tr("Show the query that a start would use now"), {{"NAME"}}, test},
        {"schedule activate", tr("Let schedules start"), several, std::bind_front(activate, true)},
        {"schedule deactivate", tr("Keep schedules from starting"), several, std::bind_front(activate, false)},
        {"schedule clone", tr("Make an inactive copy"), {{"NAME"}, {"[NEW]"}}, clone},
        {"schedule stop", tr("Cancel a job's runs and retries"), {{"NAME"}}, stop},
        {"schedule remove", tr("Remove a schedule"), {{"NAME"}, yesFlag()}, remove}};
}

} // namespace decant::cli
