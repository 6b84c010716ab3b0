// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Clock.h"
#include "core/catalog/Run.h"
#include "core/catalog/Table.h"
#include "core/sources/Source.h"

#include <functional>

namespace decant {

/// Where a workspace keeps its files.
struct Paths {
    QString root;

    QString catalog() const { return root + "/catalog.db"; }
    QString copy() const { return root + "/copy.db"; }
    QString locks() const { return root + "/locks"; }
    QString landing(Id tableId) const { return root + "/raw/table-" + QString::number(tableId); }
    /// Held by whoever runs, changes or removes the table.
    QString tableLock(Id tableId) const { return locks() + "/table-" + QString::number(tableId); }
    /// Held by whoever works on the schedule's job.
    QString scheduleLock(Id scheduleId) const { return locks() + "/schedule-" + QString::number(scheduleId); }
    /// Held by the scheduler in charge.
    QString schedulerLock() const { return locks() + "/scheduler"; }
    /// Held by an agent, in charge or not.
    QString agentLock() const { return locks() + "/agent"; }
    /// Whoever creates this file asks the run's process to cancel it.
    QString cancelRequest(Id runId) const { return locks() + "/cancel-" + QString::number(runId); }
};

/// What is asked of one run, beyond its table's definition.
struct RunOptions {
    bool allowDeletes = false; ///< Lifts the table's delete limit.
    bool full = false;
    bool sweep = false;        ///< A delta run then compares all keys and change stamps.
    QDateTime since;           ///< A delta run then reads again what has changed since then.
    bool replay = false;       ///< Rebuilds the table from the raw landing, and reads nothing.
    bool startsAfresh = false; ///< It does not resume an unfinished run.
    Occasion occasion;
};

/// All that a run needs, fixed before it starts.
struct Plan {
    using Log = std::function<void(const QString&)>;

    Paths paths;
    Table table;
    Model model;
    QString kind; ///< Of the system.
    QString origin;
    Calendar calendar;
    RunOptions options;
    Reached reached;
    bool defersUpkeep = false; ///< Periodic sweeps and full loads wait for the system's allowed hours.
    std::shared_ptr<Clock> clock;
    /// Called on the run's thread.
    std::function<Result<std::unique_ptr<Source>>(const Cancel&, const Log&)> openSource;

    /// Whether a query of its own limits it to a part of the table.
    bool isPart() const { return !options.occasion.query.isEmpty(); }
};

/// A run that is wanted. Its plan is made only once the table is locked, so that no edit can come in between.
struct RunOrder {
    Id tableId = 0;
    QString tableName;
    Paths paths;
    std::function<Result<Plan>()> plan;
    QList<Id> after; ///< The tables of its lookups, which go first where they are queued too.
    /// Called on the run's thread once it has succeeded. Gives what went wrong, for its log.
    std::function<QStringList(const Cancel&)> afterwards;
};

} // namespace decant
