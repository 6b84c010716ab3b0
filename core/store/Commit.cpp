// SPDX-License-Identifier: MIT
#include "core/store/Commit.h"

#include "core/store/CoalesceKey.h"
#include "core/store/History.h"
#include "core/store/Schema.h"
#include "core/store/SearchIndex.h"

namespace decant {
namespace {

using sqlite::Database;
using sqlite::quoted;
using sqlite::Statement;

Result<> recordAbsentKeys(Database& database, const Stage& stage)
{
    const Target& target = stage.target();
    if (stage.stored().origin != target.origin || stage.stored().sourceKey != target.sourceKey)
        return database.execute("DELETE FROM _decant_absent WHERE table_id = ?", {target.table.id});
    TRY(database.execute(
        u"DELETE FROM _decant_absent WHERE table_id = ? AND source_key IN (SELECT _source_key FROM %1)"_s.arg(
            stage.name()),
        {target.table.id}));
    return database.execute(u"REPLACE INTO _decant_absent SELECT ?, _source_key, 'deleted', _id, _stamp, ? FROM %1 "
                            "WHERE _id IN %2"_s.arg(quoted(target.table.name), Stage::deletedTable()),
                            {target.table.id, target.runId});
}

Result<> deleteRows(Database& database, const Table& table, const QString& which)
{
    const QString rows = quoted(table.name) + u' ' + which;
    TRY(removeFromSearchIndex(database, table, rows));
    return database.execute("DELETE FROM " + rows);
}

/// Rows that stay although the source no longer has them are those without a hash. Gives their number.
Result<qint64> settleVanished(Database& database, const Stage& stage)
{
    using enum Loading::Vanished;
    const Target& target = stage.target();
    const Applied& stored = stage.stored();
    const QString name = quoted(target.table.name);
    const Loading::Vanished policy = target.table.loading.vanished;
    const bool policyChanged = stored.vanishedRows > 0 && stored.table.loading.vanished != policy;
    const QString which =
        u"WHERE _id IN %1%2"_s.arg(Stage::deletedTable(), policyChanged ? u" OR _hash IS NULL"_s : QString());
    if (policy == Remove || !stage.isComparable()) {
        if (stage.isMerge())
            TRY(deleteRows(database, target.table, which));
        return 0;
    }
    const QByteArray now = storedInstant(target.started);
    TRY(database.execute(
        u"UPDATE %1 SET _batch_id = iif(_hash IS NULL, _batch_id, ?), _deleted_at = iif(?, ifnull(_deleted_at, ?), NULL), _hash = NULL %2"_s
            .arg(name, which),
        {target.runId, std::int64_t{policy == Mark}, viewOf(now)}));
    return stored.freshness.rows + stage.newRows() - stage.liveAfter();
}

/// Into a table that is written anew they come as they are, since nothing can be read for them. A value that its column
/// no longer holds as it was goes to `_as_sent`.
Result<> carryOverVanished(Database& database, const Stage& stage)
{
    const std::vector<Column>& stored = stage.stored().table.columns;
    const QString name = quoted(stage.target().table.name);
    QStringList columns = namesIn(schema::ownColumns());
    QStringList altered;
    for (const Column& column : stage.target().table.columns) {
        const auto before = std::ranges::find(stored, column.id, &Column::id);
        if (before != stored.end() && before->field == column.field)
            columns << quoted(column.name);
        if (before != stored.end() && (before->field != column.field || before->type != column.type))
            altered << column.name;
    }
    TRY(database.execute(
        u"INSERT INTO %1 (%2) SELECT %2 FROM %3 WHERE _hash IS NULL AND _id NOT IN (SELECT _id FROM %1)"_s.arg(
            stage.name(), columns.join(", "), name)));
    for (const QString& column : altered)
        TRY(database.execute(
            u"UPDATE %1 AS s SET _as_sent = json_patch(json_object(?, iif(typeof(t.%3) = 'blob', hex(t.%3), t.%3 || "
            u"'')), ifnull(s._as_sent, '{}')) "
            "FROM %2 t WHERE t._id = s._id AND s._hash IS NULL AND t.%3 NOT NULL AND t.%3 || '' IS NOT s.%3 || ''"_s
                .arg(stage.name(), name, quoted(column)),
            {viewOf(column.toUtf8())}));
    return {};
}

/// The index differs between tables that keep vanished rows and those that do not.
Result<> followPolicyWithKeyIndex(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    const QString wanted = schema::createKeyIndex(table.name, table, stage.tag());
    if (!table.hasKey() || wanted == schema::createKeyIndex(table.name, stage.stored().table, stage.tag()))
        return {};
    QStringList statements;
    TRY_SET(Statement indexes,
            database.prepare(u"SELECT name FROM pragma_index_list(%1) WHERE \"unique\" AND name GLOB '_decant_*'"_s.arg(
                sqlite::literal(table.name))));
    TRY(indexes.forEach([&](const Statement& index) { statements << "DROP INDEX " + toQString(index.text(0)); }));
    return database.execute(statements << wanted);
}

Result<> merge(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    const QString name = quoted(table.name);
    TRY(followPolicyWithKeyIndex(database, stage));
    // Changed rows go and come back, since updates in place would collide when two rows trade their keys.
    TRY(deleteRows(database, table, u"WHERE _id IN (SELECT _id FROM %1)"_s.arg(stage.name())));
    TRY(enforceKey(database, table, u"INSERT INTO %1 SELECT * FROM %2"_s.arg(name, stage.name()),
                   {name, stage.name()}));
    TRY(checkKeysBeyondIndex(database, table, stage.name(), name));
    TRY(addToSearchIndex(database, table, stage.name()));
    return database.execute("DROP TABLE " + stage.name());
}

Result<> swap(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    if (table.hasKey())
        TRY(enforceKey(database, table, schema::createKeyIndex(stage.name(), table, stage.tag()), {stage.name()}));
    TRY(checkKeysBeyondIndex(database, table, stage.name(), stage.name()));
    TRY(dropSearchIndex(database, table.id)); // Recording the table builds its indexes anew.
    // With the legacy rule views go on naming the table, and a view without its table for a moment is no error.
    return database.execute(QStringList{"PRAGMA legacy_alter_table = ON", "DROP TABLE " + quoted(table.name),
                                        u"ALTER TABLE %1 RENAME TO %2"_s.arg(stage.name(), quoted(table.name))});
}

} // namespace

Result<> commit(Copy& copy, const Stage& stage, const Outcome& outcome)
{
    Database& database = copy.database();
    const Target& target = stage.target();
    TRY(database.execute(u"PRAGMA synchronous = FULL"_s));
    return database.write([&]() -> Result<> {
        TRY_SET(std::optional<Applied> before, copy.applied(target.table.id));
        TRY(copy.renameColumns(before->table, target.table));
        TRY(stage.skips().commit());
        TRY(recordAbsentKeys(database, stage));
        TRY(recordVersions(database, stage));
        TRY_SET(const qint64 vanished, settleVanished(database, stage));
        if (vanished > 0 && !stage.isMerge())
            TRY(carryOverVanished(database, stage));
        TRY(stage.isMerge() ? merge(database, stage) : swap(database, stage));
        TRY(copy.forgetProgress(target.table.id));
        if (outcome.landing)
            TRY(recordLanding(database, target.table.id, *outcome.landing));
        return copy.record({.table = target.table,
                            .model = target.model,
                            .freshness = {stage.liveAfter() + vanished, outcome.extractedAt, target.runId},
                            .vanishedRows = vanished,
                            .sync = outcome.sync,
                            .counts = outcome.counts,
                            .nextId = stage.nextId(),
                            .origin = target.origin,
                            .sourceKey = target.sourceKey});
    });
}

} // namespace decant
