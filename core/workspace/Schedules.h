// SPDX-License-Identifier: MIT
#pragma once

#include "core/schedule/Scheduler.h"
#include "core/workspace/Tables.h"

namespace decant {

Result<Timetable> timetableOf(const Workspace& workspace);

/// Like "Every day at 02:00:00 (Europe/Berlin)".
QString inWords(const Timetable& timetable, const Timing& timing);

/// What its job is doing or waiting for, or why its last one failed; mostly nothing.
QString describeJob(const Timetable& timetable, const Schedule& schedule, const QDateTime& now);

/// Its system is that of its tables.
Result<Schedule> saveSchedule(const Workspace& workspace, Schedule schedule, const Cancel& cancel);
/// Gives the notes on their chains.
Result<QStringList> setActive(const Workspace& workspace, const std::vector<Id>& scheduleIds, bool isActive);
/// A new table and, unless that is on demand, a schedule of the same name for it. Both or neither.
Result<Table> createScheduledTable(const Workspace& workspace, const Extraction& draft, const Schedule& schedule,
                                   const Cancel& cancel);
/// One schedule for these tables of a system, under this name or a free one. None when it is on demand.
Result<> scheduleTables(const Workspace& workspace, const std::vector<Extraction>& tables, Schedule schedule,
                        const QString& name, const Cancel& cancel);
/// An inactive copy, under this name or a free one.
Result<Schedule> cloneSchedule(const Workspace& workspace, Id scheduleId, const QString& name = {});

/// Which other jobs an inactive one of these stops, and which of these are stopped so.
QStringList notesOnChains(const Timetable& timetable, const std::vector<Id>& scheduleIds);

/// The first table's entity, with only the fields that all of the schedule's tables have.
Result<Entity> sharedFieldsOf(const Workspace& workspace, const Schedule& schedule);

/// The active schedules that this one could start after.
std::vector<Listed> possiblePredecessors(const Timetable& timetable, Id scheduleId);

/// The starts to come of a schedule as it is edited. With `from`, as if it had been saved then.
Result<std::vector<QDateTime>> startsOf(const Workspace& workspace, const Schedule& schedule, int count,
                                        const QDateTime& from = {});

/// The query that a start would use now, checked against each of the tables.
Result<QString> testQuery(const Workspace& workspace, const Schedule& schedule, const Cancel& cancel);

/// Cancels the job's runs and its retries, in whichever process they are.
Result<> stopJob(const Workspace& workspace, Id scheduleId);

/// For the calling thread.
Result<std::unique_ptr<Scheduler>> makeScheduler(const Workspace& workspace, Scheduler::Role role, const Cancel& stop);

/// Takes these tables and schedules out of all schedules, within the transaction that removes them. A schedule that is
/// left with no table goes, and one that followed a removed one starts on demand. With `isTrial` it only says so.
Result<QString> detachFromSchedules(const Catalog& catalog, const QSet<Id>& tableIds, QSet<Id> scheduleIds,
                                    bool isTrial);

} // namespace decant
