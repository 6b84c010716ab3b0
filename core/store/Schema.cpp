// SPDX-License-Identifier: MIT
#include "core/store/Schema.h"

#include "core/store/Sqlite.h"

namespace decant::schema {

using sqlite::quoted;

QString sqlType(FieldType type)
{
    using enum FieldType;
    if (type == Integer || type == Boolean)
        return u"INTEGER"_s;
    if (type == Duration)
        return u"NUMERIC"_s;
    // Not NUMERIC, which would store 5.00 as an integer and make `amount / 2` give 2.
    if (type == Decimal || type == Real)
        return u"REAL"_s;
    return type == Binary ? u"BLOB"_s : u"TEXT"_s;
}

QStringList readOnlyTriggers(const QString& name, const QString& tag)
{
    QStringList triggers;
    for (const QString& change : {u"INSERT"_s, u"UPDATE"_s, u"DELETE"_s})
        triggers << u"CREATE TRIGGER %1_no_%2 BEFORE %3 ON %4 BEGIN SELECT RAISE(ABORT, 'This is a read-only copy kept "
                    "by Decant. Change the data in the source system.'); END"_s.arg(tag, change.toLower(), change,
                                                                                    quoted(name));
    return triggers;
}

QStringList createOwnTables()
{
    QStringList statements{
        "CREATE TABLE _decant_tables (id INTEGER PRIMARY KEY, name TEXT NOT NULL, row_count INTEGER NOT NULL, "
        "extracted_at TEXT, batch_id INTEGER NOT NULL, vanished_count INTEGER NOT NULL, sync TEXT NOT NULL, "
        "counts TEXT NOT NULL, next_id INTEGER NOT NULL, "
        "origin TEXT NOT NULL, source_key TEXT NOT NULL, definition TEXT NOT NULL, model TEXT NOT NULL)",
        "CREATE TABLE _decant_absent (table_id INTEGER NOT NULL, source_key TEXT NOT NULL, "
        "reason TEXT NOT NULL, row_id INTEGER, stamp TEXT, batch_id INTEGER NOT NULL, "
        "PRIMARY KEY (table_id, source_key)) WITHOUT ROWID",
        "CREATE TABLE _decant_skipped (table_id INTEGER NOT NULL, is_staged INTEGER NOT NULL, source_key TEXT NOT "
        "NULL, "
        "verdict TEXT, has_row INTEGER NOT NULL, stamp TEXT, batch_id INTEGER NOT NULL, reason TEXT, source_values "
        "TEXT, "
        "PRIMARY KEY (table_id, is_staged, source_key)) WITHOUT ROWID",
        "CREATE TABLE _decant_progress (table_id INTEGER NOT NULL, marks BLOB NOT NULL, state TEXT NOT NULL)",
        "CREATE TABLE _decant_landings (table_id INTEGER NOT NULL, batch_id INTEGER NOT NULL, is_full INTEGER NOT "
        "NULL, "
        "file TEXT NOT NULL, fields TEXT NOT NULL, landed_at TEXT NOT NULL, PRIMARY KEY (table_id, batch_id))"};
    for (const QString& name :
         QStringList{"_decant_tables", "_decant_absent", "_decant_skipped", "_decant_progress", "_decant_landings"})
        statements << readOnlyTriggers(name, name);
    return statements;
}

/// Each name changes in two steps, since two may trade places, and SQLite refuses one that differs only in case.
QStringList rename(const QString& table, const QString& newName, const Renames& columns)
{
    const QString name = quoted(table);
    QStringList aside{"PRAGMA legacy_alter_table = OFF"};
    QStringList back;
    QString newKeys;
    for (const auto& [from, to] : columns.asKeyValueRange()) {
        const QString interim = u"_decant_renamed_%1"_s.arg(back.size());
        aside << u"ALTER TABLE %1 RENAME COLUMN %2 TO %3"_s.arg(name, quoted(from), interim);
        back << u"ALTER TABLE %1 RENAME COLUMN %2 TO %3"_s.arg(name, interim, quoted(to));
        newKeys += u" WHEN %1 THEN %2"_s.arg(sqlite::literal(from), sqlite::literal(to));
    }
    if (!newKeys.isEmpty())
        back << u"UPDATE %1 SET _as_sent = (SELECT json_group_object(CASE e.key%2 ELSE e.key END, e.value) "
                "FROM json_each(_as_sent) e) WHERE _as_sent IS NOT NULL"_s.arg(name, newKeys);
    if (newName != table)
        back << u"ALTER TABLE %1 RENAME TO _decant_renamed"_s.arg(name)
             << "ALTER TABLE _decant_renamed RENAME TO " + quoted(newName);
    return aside + back;
}

std::vector<Column> ownColumns()
{
    using enum FieldType;
    return {{.name = "_id", .type = Integer},          {.name = "_source_key", .type = Text},
            {.name = "_stamp", .type = Text},          {.name = "_hash", .type = Integer},
            {.name = "_batch_id", .type = Integer},    {.name = "_extracted_at", .type = DateTime},
            {.name = "_deleted_at", .type = DateTime}, {.name = "_as_sent", .type = Json}};
}

QStringList createTable(const QString& name, const Table& table, const QString& tag)
{
    QStringList columns;
    for (const Column& column : table.columns)
        columns << quoted(column.name) + u' ' + sqlType(column.type);
    for (const Column& column : ownColumns())
        columns << column.name + u' ' + sqlType(column.type) + (column.name == "_id" ? u" PRIMARY KEY"_s : QString());
    return QStringList{u"CREATE TABLE %1 (%2)"_s.arg(quoted(name), columns.join(", "))} + readOnlyTriggers(name, tag);
}

QString createSourceKeyIndex(const QString& name, const QString& tag)
{
    // With the hash in it, a run finds an unchanged row without reading that row.
    return u"CREATE INDEX IF NOT EXISTS %1_source_key ON %2 (_source_key, _hash)"_s.arg(tag, quoted(name));
}

QString createKeyIndex(const QString& name, const Table& table, const QString& tag)
{
    QStringList terms = keyTerms(table);
    // A vanished row does not hold on to its key.
    if (table.loading.vanished != Loading::Vanished::Remove || table.rules.emptyKeys != MapRules::EmptyKeys::Match)
        terms << u"CASE WHEN _hash IS NULL OR %1 THEN _id ELSE 0 END"_s.arg(neverMatches(table));
    return u"CREATE UNIQUE INDEX %1_key ON %2 (%3)"_s.arg(tag, quoted(name), terms.join(", "));
}

QString tagFor(Id tableId, Id runId)
{
    return u"_decant_%1_%2"_s.arg(tableId).arg(runId);
}

QString stageName(Id tableId)
{
    return u"_decant_stage_%1"_s.arg(tableId);
}

QString keyTerm(const Column& column)
{
    return quoted(column.name) + (column.ignoresCase ? u" COLLATE NOCASE"_s : QString());
}

QStringList keyTerms(const Table& table)
{
    QStringList terms;
    for (const Column& column : table.columns)
        if (column.isKey)
            terms << keyTerm(column);
    return terms;
}

QString neverMatches(const Table& table)
{
    QStringList terms{u"0"_s};
    for (const Column& column : table.columns)
        if (column.isKey && table.rules.emptyKeys != MapRules::EmptyKeys::Match)
            terms << u"ifnull(%1, '') = ''"_s.arg(quoted(column.name));
    return terms.join(" OR ");
}

} // namespace decant::schema
