// SPDX-License-Identifier: MIT
#include "core/store/Copy.h"

#include "core/catalog/Catalog.h"
#include "core/catalog/DefinitionJson.h"
#include "core/catalog/Indexes.h"
#include "core/store/DisplayViews.h"
#include "core/store/History.h"
#include "core/store/Schema.h"
#include "core/store/SearchIndex.h"
#include "core/store/UserIndexes.h"

namespace decant {
namespace {

using sqlite::quoted;
using sqlite::Statement;

Freshness freshnessIn(const Statement& row)
{
    return {row.integer(0), instantIn(row.text(1)), row.integer(2)};
}

} // namespace

QByteArray storedInstant(const QDateTime& instant)
{
    return instant.toUTC().toString(u"yyyy-MM-dd HH:mm:ss").toLatin1();
}

QDateTime instantIn(std::string_view stored)
{
    return QDateTime::fromString(toQString(stored) + u'Z', Qt::ISODate);
}

QMap<QString, QString> takeColumnNames(Table& stored, const Table& table)
{
    schema::Renames columns;
    for (Column& column : stored.columns) {
        const auto wanted = std::ranges::find(table.columns, column.id, &Column::id);
        // A column that is about to go may have to make room.
        const QString leaving =
            findNamed(table.columns, column.name) ? u"_decant_removed_%1"_s.arg(column.id) : column.name;
        const QString newName = wanted == table.columns.end() ? leaving : wanted->name;
        if (newName != column.name)
            columns.insert(std::exchange(column.name, newName), newName);
    }
    return columns;
}

Result<Copy> Copy::open(const QString& path, Access access, const Cancel& cancel)
{
    TRY_SET(sqlite::Database database, sqlite::Database::open(path, cancel));
    TRY_SET(const qint64 version, database.integer("PRAGMA user_version"));
    TRY(checkFormatVersion(path, version, formatVersion));
    Copy copy(std::move(database));
    if (version == 0)
        TRY(copy.initialize());
    if (access == Access::Read) {
        TRY(copy.m_database.execute(u"PRAGMA query_only = ON"_s));
        return copy;
    }
    copy.m_database.disableTriggers();
    TRY(copy.m_database.execute(QStringList{
        "PRAGMA synchronous = NORMAL", // For the stage. A run's commit raises it.
        "PRAGMA secure_delete = FAST", // Debian's default, ON, doubles the log of a merge.
        "PRAGMA journal_size_limit = 67108864",
        "PRAGMA wal_autocheckpoint = 2048",
        "PRAGMA cache_size = -8192",
    }));
    return copy;
}

Result<> Copy::initialize()
{
    TRY(m_database.execute(QStringList{"PRAGMA page_size = 16384", "PRAGMA journal_mode = WAL"}));
    return m_database.write([&] {
        return m_database.execute(schema::createOwnTables() << u"PRAGMA user_version = %1"_s.arg(formatVersion));
    });
}

Result<std::optional<Applied>> Copy::applied(Id tableId)
{
    TRY_SET(Statement row,
            m_database.prepare("SELECT row_count, extracted_at, batch_id, counts, next_id, origin, "
                               "source_key, definition, model, vanished_count, sync FROM _decant_tables WHERE id = ?",
                               {tableId}));
    TRY_SET(const bool found, row.step());
    if (!found)
        return std::nullopt;
    Applied applied{.table = fromJsonText<Table>(toQString(row.text(7))),
                    .model = fromJsonText<Model>(toQString(row.text(8))),
                    .freshness = freshnessIn(row),
                    .vanishedRows = row.integer(9),
                    .sync = fromJsonText<Sync>(toQString(row.text(10))),

                    .counts = fromJsonText<RunCounts>(toQString(row.text(3))),
                    .nextId = row.integer(4),
                    .origin = toQString(row.text(5)),
                    .sourceKey = toQString(row.text(6)).split(u',', Qt::SkipEmptyParts)};
    applied.table.id = tableId;
    return applied;
}

Result<QString> Copy::version(Id tableId)
{
    TRY_SET(Statement row,
            m_database.prepare("SELECT batch_id || definition FROM _decant_tables WHERE id = ?", {tableId}));
    TRY_SET(const bool found, row.step());
    return found ? toQString(row.text(0)) : QString();
}

Result<QHash<Id, Freshness>> Copy::freshness()
{
    QHash<Id, Freshness> all;
    TRY_SET(
        Statement rows,
        m_database.prepare("SELECT row_count, extracted_at, batch_id, id, sync ->> 'watermark' FROM _decant_tables"));
    TRY(rows.forEach([&](const Statement& row) {
        all.insert(row.integer(3), freshnessIn(row))->watermark =
            QDateTime::fromString(toQString(row.text(4)), Qt::ISODateWithMs);
    }));
    return all;
}

Result<> Copy::record(const Applied& applied)
{
    TRY_SET(const std::optional<Applied> before, this->applied(applied.table.id));
    TRY(m_database.execute("REPLACE INTO _decant_tables VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           {applied.table.id, viewOf(applied.table.name.toUtf8()), applied.freshness.rows,
                            viewOf(storedInstant(applied.freshness.extractedAt)), applied.freshness.runId,
                            applied.vanishedRows, viewOf(toJsonText(applied.sync).toUtf8()),
                            viewOf(toJsonText(applied.counts).toUtf8()), applied.nextId,
                            viewOf(applied.origin.toUtf8()), viewOf(applied.sourceKey.join(u',').toUtf8()),
                            viewOf(toJsonText(applied.table).toUtf8()), viewOf(toJsonText(applied.model).toUtf8())}));
    TRY(followIndexes(m_database, applied.table));
    TRY(followSearchIndex(m_database, applied.table));
    const bool looksTheSame = before && before->table == applied.table && before->model.entity == applied.model.entity;
    return looksTheSame || !applied.model.entity.isOnInstance ? Result<>() : followWithViews();
}

Result<> Copy::followWithViews()
{
    std::vector<Id> ids;
    TRY_SET(Statement rows, m_database.prepare("SELECT id FROM _decant_tables WHERE model ->> '$.entity.on_instance'"));
    TRY(rows.forEach([&](const Statement& row) { ids.push_back(row.integer(0)); }));
    std::vector<Applied> tables;
    for (const Id id : ids) {
        TRY_SET(std::optional<Applied> table, applied(id));
        tables.push_back(std::move(*table));
    }
    return updateDisplayViews(m_database, tables);
}

Result<> Copy::renameColumns(Table& stored, const Table& table)
{
    const schema::Renames columns = takeColumnNames(stored, table);
    if (columns.isEmpty())
        return {};
    TRY(m_database.execute(schema::rename(stored.name, stored.name, columns)));
    return renameHistory(m_database, stored.name, stored.name, columns);
}

Result<> Copy::rename(Applied applied, const Table& table)
{
    const Table before = applied.table;
    if (before.mapsLike(table)) {
        TRY(renameColumns(applied.table, table));
        applied.table.columns = table.columns;
        applied.table.rules = table.rules;
    }
    if (std::exchange(applied.table.name, table.name) != table.name) {
        TRY(m_database.execute(schema::rename(before.name, table.name, {})));
        TRY(renameHistory(m_database, before.name, table.name, {}));
    }
    applied.table.indexes = indexesWithin(table.indexes, applied.table);
    applied.table.hasSearchIndex = table.hasSearchIndex;
    return applied.table == before ? Result<>() : record(applied);
}

Result<> Copy::follow(const Table& table, const Model& model)
{
    return m_database.write([&]() -> Result<> {
        TRY_SET(std::optional<Applied> old, applied(table.id));
        if (old && old->freshness.runId != 0)
            return rename(*old, table);

        const QString tag = schema::tagFor(table.id, 0);
        QStringList statements = schema::createTable(table.name, table, tag);
        if (old)
            statements.prepend("DROP TABLE IF EXISTS " + quoted(old->table.name));
        if (table.hasKey())
            statements << schema::createKeyIndex(table.name, table, tag);
        TRY(m_database.execute(statements));
        return record({.table = table, .model = model});
    });
}

Result<> Copy::drop(Id tableId)
{
    TRY(dropStage(tableId));
    return m_database.write([&]() -> Result<> {
        TRY_SET(const std::optional<Applied> old, applied(tableId));
        if (old) {
            TRY(m_database.execute("DROP TABLE IF EXISTS " + quoted(old->table.name)));
            TRY(dropHistory(m_database, old->table.name));
            TRY(dropSearchIndex(m_database, tableId));
        }
        TRY(m_database.execute("DELETE FROM _decant_landings WHERE table_id = ?", {tableId}));
        TRY(m_database.execute("DELETE FROM _decant_absent WHERE table_id = ?", {tableId}));
        TRY(m_database.execute("DELETE FROM _decant_skipped WHERE table_id = ?", {tableId}));
        TRY(m_database.execute("DELETE FROM _decant_tables WHERE id = ?", {tableId}));
        return followWithViews();
    });
}

Result<std::optional<Progress>> Copy::progress(Id tableId)
{
    TRY_SET(Statement last,
            m_database.prepare("SELECT state FROM _decant_progress WHERE table_id = ? ORDER BY rowid DESC", {tableId}));
    TRY_SET(const bool found, last.step());
    return found ? std::optional(fromJsonText<Progress>(toQString(last.text(0)))) : std::nullopt;
}

Result<> Copy::forgetProgress(Id tableId)
{
    return m_database.execute("DELETE FROM _decant_progress WHERE table_id = ?", {tableId});
}

Result<> Copy::dropStage(Id tableId)
{
    TRY(forgetProgress(tableId));
    TRY(m_database.execute("DELETE FROM _decant_skipped WHERE table_id = ? AND is_staged = 1", {tableId}));
    return m_database.execute("DROP TABLE IF EXISTS " + schema::stageName(tableId));
}

} // namespace decant
