// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"
#include "core/catalog/Table.h"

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
    qint64 runs = -1;

    bool operator==(const Revision&) const = default;
};

struct RunFilter {
    Id id = 0;
    Id tableId = 0;
    bool onlyRunning = false;
    bool onlyLatestOfEachTable = false;
    int limit = -1;
};

/// One thread's connection to catalog.db: the definitions (System, Model and Table) and the run history.
class Catalog {
public:
    static constexpr int formatVersion = 1;

    /// Creates the file when it is missing. One of a newer format is refused, untouched.
    static Result<Catalog> open(const QString& path);

    template <class T>
    Result<std::vector<Listed>> list() const;
    template <class T>
    Result<T> get(Id id) const;
    /// By name, ignoring case.
    template <class T>
    Result<T> get(const QString& name) const;
    /// Inserts a definition without an id and gives it one. Refuses a name that another of its kind has.
    template <class T>
    Result<> save(T& definition) const;
    /// Also removes what belongs to it: a system's models, a model's tables, a table's runs.
    template <class T>
    Result<> remove(Id id) const;

    /// Newest first.
    Result<std::vector<Run>> runs(const RunFilter& filter) const;
    Result<> saveRun(Run& run) const;
    Result<std::vector<LogLine>> log(Id runId) const;
    Result<> appendLog(Id runId, const LogLine& line) const;

    static constexpr const char* firstDaySetting = "first_day_of_week";
    /// Invalid when it is not set.
    Result<QVariant> setting(const char* name) const;
    Result<> setSetting(const char* name, const QVariant& value) const;

    Result<Revision> revision() const;

    /// Keeps all of `work`'s changes, or none when it fails.
    Result<> transact(const std::function<Result<>()>& work) const;

private:
    class Connection;
    using Rows = std::vector<QVariantList>;

    Result<Rows> execute(const QString& sql, const QVariantList& values = {}) const;
    Result<> prepareSchema() const;

    std::shared_ptr<Connection> m_connection;
};

/// Refuses a database that a later release wrote.
Result<> checkFormatVersion(const QString& path, qint64 found, int known);

} // namespace decant
