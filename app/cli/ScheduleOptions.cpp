// SPDX-License-Identifier: MIT
#include "app/cli/ScheduleOptions.h"

#include "core/base/Zones.h"
#include "core/query/Operand.h"
#include "core/workspace/Settings.h"

namespace decant::cli {
namespace {

using Frequency = Timing::Frequency;

Result<int> secondsIn(const Call& call, const QString& name, int otherwise)
{
    TRY_SET(const std::chrono::seconds duration, call.duration(name, std::chrono::seconds(otherwise)));
    return static_cast<int>(std::min<qint64>(duration.count(), INT_MAX));
}

/// Each frequency's option has its name, and the time as its last value.
Result<> readFrequency(const Call& call, const QString& option, Timing& timing)
{
    using enum Frequency;
    const QString first = call.text(option);
    if (timing.frequency == Weekly) {
        TRY_SET(timing.weekday, dayNamed(first));
    } else if (timing.frequency == Monthly) {
        TRY_SET(timing.dayOfMonth, sameName(first, u"last") ? 31 : call.number(option, 1));
    } else if (timing.frequency == Once) {
        TRY_SET(const Operand date, readOperand(first, FieldType::Date, {}));
        timing.date = QDate::fromString(toQString(date.text), Qt::ISODate);
    } else if (timing.frequency == Every) {
        TRY_SET(timing.everySeconds, secondsIn(call, option, 0));
    } else if (timing.frequency == AfterJob) {
        TRY_SET(const Schedule leader, call.workspace.get<Schedule>(first));
        timing.afterId = leader.id;
    }
    if (timing.isTimed() && timing.frequency != Every) {
        TRY_SET(timing.time, readTimeOfDay(call.given[option].last()));
    }
    return {};
}

Result<> readTiming(const Call& call, bool isNew, Timing& timing)
{
    QStringList given = allNames<Frequency>();
    given.removeIf([&](const QString& name) { return !call.has("--" + name); });
    if (given.size() > 1 || (given.isEmpty() && isNew))
        return invalid(tr("Give one of: --%1.").arg(allNames<Frequency>().join(", --")));
    if (!given.isEmpty()) {
        timing.frequency = *fromName<Frequency>(given.first());
        TRY(readFrequency(call, "--" + given.first(), timing));
    }
    if (call.has("--zone"))
        timing.zone = call.text("--zone");
    TRY_SET(timing.afterAnyEnd, call.isOn("--any-end", timing.afterAnyEnd));
    return {};
}

} // namespace

std::vector<Parameter> scheduleOptions(bool isNew)
{
    std::vector<Parameter> options{
        {"NAME"},
        {"--table", "T...", tr("A table to extract; give it once for each"), isNew},
        {"--hourly", "HH:MM:SS", tr("First when the clock next shows this, then every hour")},
        {"--daily", "HH:MM:SS", tr("Every day")},
        {"--weekly", "DAY HH:MM:SS", tr("Every week; DAY is like monday")},
        {"--monthly", "DAY HH:MM:SS", tr("Every month; DAY is 1 to 31, or last")},
        {"--every", "DURATION", tr("Like 90s, 15m or 1d2h")},
        {"--once", "DATE HH:MM:SS", tr("One start")},
        {"--after", "JOB", tr("When that schedule has succeeded")},
        {"--any-end", {}, tr("With --after: however that job ends")},
        {"--no-any-end", {}, tr("Only when it succeeds (the default)")},
        {"--on-demand", {}, tr("Only by schedule run")},
        {"--zone", "IANA", tr("Like Europe/Berlin; this machine's by default")},
        {"--catch-up", {}, tr("Missed starts become one run (the default)")},
        {"--no-catch-up", {}, tr("They are skipped")},
        {"--retries", "N", tr("0 to 10 (3)")},
        {"--retry-after", "DURATION", tr("The wait before each retry (10m)")},
        {"--retry-all", {}, tr("A retry starts the whole job again")},
        {"--no-retry-all", {}, tr("It resumes what failed (the default)")},
        {"--full", {}, tr("Read all rows each time")},
        {"--no-full", {}, tr("Load deltas where a table can (the default)")},
        {"--query", "Q", tr("An encoded query, ANDed with each table's filter")},
        {"--query-script", "JS", tr("Gives the query from encodedQuery, lastSuccess and now")},
        {"--inactive", {}, tr("It does not start")},
        {"--active", {}, tr("It does (the default)")}};
    if (!isNew)
        options.push_back({"--name", "NAME", tr("A new name")});
    return options;
}

Result<Schedule> scheduleIn(const Call& call, Schedule schedule)
{
    if (call.has("--table"))
        schedule.tableIds.clear();
    for (const QString& given : call.given["--table"]) {
        for (const QString& name : call.workspace.get<Table>(given) ? QStringList{given} : splitNames(given)) {
            TRY_SET(const Table table, call.workspace.get<Table>(name));
            schedule.tableIds.push_back(table.id);
        }
    }
    TRY(readTiming(call, schedule.id == 0, schedule.timing));
    TRY_SET(schedule.catchesUp, call.isOn("--catch-up", schedule.catchesUp));
    TRY_SET(schedule.retries, call.number("--retries", schedule.retries));
    TRY_SET(schedule.retrySeconds, secondsIn(call, "--retry-after", schedule.retrySeconds));
    TRY_SET(schedule.retriesAll, call.isOn("--retry-all", schedule.retriesAll));
    TRY_SET(schedule.isFull, call.isOn("--full", schedule.isFull));
    TRY_SET(schedule.isActive, call.isOn("--active", schedule.isActive, "--inactive"));
    for (const auto& [option, member] :
         {std::pair(u"--name"_s, &schedule.name), std::pair(u"--query"_s, &schedule.query),
          std::pair(u"--query-script"_s, &schedule.queryScript)})
        if (call.has(option))
            *member = call.text(option);
    return schedule;
}

} // namespace decant::cli
