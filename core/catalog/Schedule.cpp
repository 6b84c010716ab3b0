// SPDX-License-Identifier: MIT
#include "core/catalog/Schedule.h"

#include "core/base/Zones.h"

namespace decant {

Result<Timing> checked(Timing timing)
{
    using enum Timing::Frequency;
    TRY_SET(const QTimeZone zone, zoneNamed(timing.zone));
    timing.zone = QString::fromLatin1(zone.id());
    if (timing.frequency != AfterJob)
        timing.afterId = 0;
    else if (timing.afterId == 0)
        return invalid(tr("Choose the job to start after."));
    if (timing.weekday < 1 || timing.weekday > 7 || timing.dayOfMonth < 1 || timing.dayOfMonth > 31)
        return invalid(tr("A day of the month is from 1 to 31."));
    if (timing.frequency == Every && (timing.everySeconds < 1 || timing.everySeconds > Schedule::longestWait))
        return invalid(tr("Starts are from a second to 366 days apart."));
    if (timing.frequency == Once && !timing.date.isValid())
        return invalid(tr("Choose the date of the start."));
    return timing;
}

Result<Schedule> checked(Schedule schedule)
{
    TRY_SET(schedule.name, checkedName(schedule.name));
    TRY_SET(schedule.timing, checked(schedule.timing));
    std::ranges::sort(schedule.tableIds);
    schedule.tableIds.erase(std::ranges::unique(schedule.tableIds).begin(), schedule.tableIds.end());
    if (schedule.tableIds.empty())
        return invalid(tr("Choose at least one table for %1.").arg(schedule.name));
    if (schedule.retries < 0 || schedule.retries > Schedule::mostRetries)
        return invalid(tr("A schedule has from 0 to %1 retries.").arg(Schedule::mostRetries));
    if (schedule.retrySeconds < 0 || schedule.retrySeconds > Schedule::longestWait)
        return invalid(tr("The wait before a retry is 366 days at most."));
    schedule.query = schedule.query.trimmed();
    schedule.queryScript = schedule.queryScript.trimmed();
    return schedule;
}

} // namespace decant
