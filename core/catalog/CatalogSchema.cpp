// SPDX-License-Identifier: MIT
#include "core/catalog/CatalogSchema.h"

#include "core/catalog/Catalog.h"

namespace decant {
namespace {

QString definitions(const QString& table, const QString& parent = {})
{
    return u"CREATE TABLE %1 (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, parent_id INTEGER %2, "
           "definition TEXT NOT NULL, state TEXT)"_s.arg(table,
                                                         parent.isEmpty() ? parent : "NOT NULL REFERENCES " + parent);
}

QStringList counting(const QString& counter, const QStringList& tables, const QStringList& changes)
{
    QStringList triggers;
    for (const QString& table : tables)
        for (const QString& change : changes)
            triggers << u"CREATE TRIGGER \"%1 of %2\" AFTER %1 ON %2 BEGIN UPDATE revision SET %3 = %3 + 1; END"_s.arg(
                change, table, counter);
    return triggers;
}

QStringList countingDefinitions(const QStringList& tables)
{
    return counting("definitions", tables, {"INSERT", "UPDATE OF definition", "DELETE"});
}

QStringList firstFormat()
{
    const QStringList tables{
        definitions("systems"),
        definitions("models", "systems"),
        definitions("tables", "models"),
        definitions("schedules", "systems"),
        "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, table_id INTEGER NOT NULL REFERENCES tables ON "
        "DELETE CASCADE, "
        "schedule_id INTEGER NOT NULL, status TEXT NOT NULL, started INTEGER NOT NULL, details TEXT NOT NULL)",
        "CREATE INDEX runs_by_table ON runs (table_id)",
        "CREATE INDEX runs_by_schedule ON runs (schedule_id)",
        "CREATE INDEX runs_by_status ON runs (status)",
        "CREATE INDEX runs_by_start ON runs (started)",
        "CREATE TABLE run_log (run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, time TEXT NOT NULL, "
        "text TEXT NOT NULL)",
        "CREATE INDEX run_log_by_run ON run_log (run_id)",
        "CREATE TABLE run_rejects (run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, key TEXT, reason TEXT, "
        "source_values TEXT)",
        "CREATE INDEX run_rejects_by_run ON run_rejects (run_id)",
        "CREATE TABLE events (id INTEGER PRIMARY KEY, is_audit INTEGER NOT NULL, time INTEGER NOT NULL, details TEXT "
        "NOT NULL)",
        "CREATE INDEX events_by_time ON events (is_audit, time)",
        "CREATE TABLE settings (definition TEXT NOT NULL)",
        "INSERT INTO settings VALUES ('{}')",
        "CREATE TABLE revision (definitions INTEGER NOT NULL, states INTEGER NOT NULL, runs INTEGER NOT NULL)",
        "INSERT INTO revision VALUES (0, 0, 0)",
    };
    return tables + countingDefinitions({"systems", "models", "tables", "schedules", "settings"}) +
           counting("states", {"systems", "tables", "schedules"}, {"UPDATE OF state"}) +
           counting("runs", {"runs", "run_log", "events"}, {"INSERT", "UPDATE", "DELETE"});
}

QStringList viewsAndSharing()
{
    const QStringList tables{"views", "filters", "marts", "roles", "warehouses", "deliveries"};
    QStringList statements;
    for (const QString& table : tables)
        statements << definitions(table);
    return statements + countingDefinitions(tables);
}

} // namespace

QStringList catalogUpgradeFrom(int version)
{
    constexpr std::array<QStringList (*)(), Catalog::formatVersion> steps{firstFormat, viewsAndSharing};
    QStringList statements;
    for (; version < Catalog::formatVersion; ++version)
        statements << steps.at(std::max(version, 0))() << u"PRAGMA user_version = %1"_s.arg(version + 1);
    return statements;
}

} // namespace decant
