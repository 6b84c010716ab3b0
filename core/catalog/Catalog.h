// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Event.h"
#include "core/catalog/Schedule.h"
#include "core/catalog/Settings.h"
#include "core/catalog/Table.h"
#include "core/catalog/View.h"

#include <QVariant>

#include <memory>

namespace decant {

/// A definition's name and the one that it belongs to, for lists that need no more.
struct Listed {
    Id id = 0;
    QString name;
    Id parentId = 0;
};

/// Counters that rise with each change, so that a window notices what other processes do.
struct Revision {
    qint64 definitions = -1;
    qint64 states = -1;
    qint64 runs = -1;

    bool operator==(const Revision&) const = default;
};

struct RunFilter {
    Id id = 0;
    Id tableId = 0;
    Id scheduleId = 0;
    std::optional<Run::Status> status;
    QDateTime from;
    QDateTime until; ///< Not included.
    Id beforeId = 0;
    bool onlyLatestOfEachTable = false;
    int limit = -1;
};

/// One thread's connection to catalog.db: the definitions (systems, models, tables, schedules, views, filters and
/// what is shared), their states, and the history. Every change to a definition goes into the audit log.
class Catalog {
public:
    static constexpr int formatVersion = 2;

    /// Creates the file when it is missing, and brings an older format up to date. One of a newer format is refused,
    /// untouched.
    static Result<Catalog> open(const QString& path);

    template <class T>
    Result<std::vector<Listed>> list() const;
    /// By name.
    template <class T>
    Result<std::vector<T>> all() const;

    template <class T>
    Result<T> get(Id id) const;
    /// By name, ignoring case.
    template <class T>
    Result<T> get(const QString& name) const;
    /// Inserts a definition without an id and gives it one. Refuses a name that another of its kind has.
    template <class T>
    Result<> save(T& definition) const;
    /// Also removes what belongs to it: a system's models and schedules, a model's tables, a table's runs, and saved
    /// filters.
    template <class T>
    Result<> remove(Id id) const;

    /// A state (Health, TableState or ScheduleState) goes by the id of its definition, and has its defaults until it is
    /// changed.
    template <class State>
    Result<State> state(Id id) const;
    template <class State>
    Result<QHash<Id, State>> states() const;
    /// In one transaction with its reading.
    template <class State>
    Result<> change(Id id, const std::function<Result<>(State&)>& apply) const;

    /// Newest first.
    Result<std::vector<Run>> runs(const RunFilter& filter) const;
    Result<> saveRun(Run& run) const;
    Result<std::vector<LogLine>> log(Id runId) const;
    Result<> appendLog(Id runId, const LogLine& line) const;

    Result<std::vector<Reject>> rejects(Id runId) const;
    /// In place of those of an earlier attempt.
    Result<> saveRejects(Id runId, const std::vector<Reject>& rejects) const;
    /// For each table, oldest first, with only their id, status and start.
    Result<QHash<Id, std::vector<Run>>> recentRuns(int countEach) const;

    /// Newest first.
    Result<std::vector<Event>> events(bool ofAudit, int limit) const;
    Result<> record(Event event) const;
    /// Runs and events that are past the setting's days. The audit log and each table's latest run stay.
    Result<> forgetOldHistory(const QDateTime& now) const;

    Result<Settings> settings() const;
    Result<> save(Settings& changed) const;

    Result<Revision> revision() const;

    /// Keeps all of `work`'s changes, or none when it fails. Within another transaction it is a part of that.
    Result<> transact(const std::function<Result<>()>& work) const;

private:
    class Connection;
    using Rows = std::vector<QVariantList>;

    Result<Rows> execute(const QString& sql, const QVariantList& values = {}) const;
    Result<> prepareSchema() const;
    template <class Child>
    Result<> removeChildren(Id parentId) const;

    std::shared_ptr<Connection> m_connection;
};

/// Refuses a database that a later release wrote.
Result<> checkFormatVersion(const QString& path, qint64 found, int known);

} // namespace decant
