// SPDX-License-Identifier: MIT
#include "core/store/Commit.h"

#include "core/base/KeyText.h"
#include "core/store/History.h"
#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::Database;
using sqlite::quoted;
using sqlite::Statement;

/// Fails when rows of `tables` that meet `condition` share a coalesce key.
Result<> checkUnique(Database& database, const Table& table, const QStringList& tables, const QString& condition)
{
    const QStringList keyColumns = schema::keyColumns(table);
    const QString columns = keyColumns.join(", ");
    QStringList parts;
    for (const QString& each : tables)
        parts << u"SELECT %1, _source_key FROM %2 WHERE _hash IS NOT NULL AND %3"_s.arg(columns, each, condition);
    TRY_SET(Statement groups,
            database.prepare(u"SELECT min(_source_key), max(_source_key), count(*), %1 FROM (%2) GROUP BY %1 "
                             "HAVING count(*) > 1 LIMIT 3"_s.arg(columns, parts.join(" UNION ALL "))));
    QStringList examples;
    TRY(groups.forEach([&](const Statement& group) {
        QStringList values;
        for (int i = 0; i < keyColumns.size(); ++i)
            values << (group.value(i + 3) == Value() ? u"NULL"_s : u'"' + toQString(group.text(i + 3)).left(80) + u'"');
        examples << tr("%1 rows have %2, among them the source keys %3 and %4")
                        .arg(formatCount(group.integer(2)), values.join(", "), describeKeyText(group.text(0)),
                             describeKeyText(group.text(1)));
    }));
    if (examples.isEmpty())
        return {};
    return fail(tr("The key of %1 (%2) is not unique: %3.").arg(table.name, columns, examples.join("; ")),
                tr("Choose a key that tells them apart."));
}

/// Runs the statement that puts staged rows under the unique index.
Result<> enforceKey(Database& database, const Table& table, const QString& statement, const QStringList& tables)
{
    Result<> outcome = database.execute(statement);
    if (!outcome && database.brokeConstraint())
        TRY(checkUnique(database, table, tables, u"1"_s));
    return outcome;
}

/// A unique index lets any number of rows share a key that has a NULL in it.
Result<> checkNullKeys(Database& database, const Table& table, const QString& staged, const QString& whole)
{
    const QStringList columns = schema::keyColumns(table);
    // By id, so that the search reads only the index.
    const QString ids = u"SELECT _id FROM %1 WHERE "_s;
    const QString hasNull = columns.join(" IS NULL OR ") + " IS NULL";
    TRY_SET(const qint64 any, columns.isEmpty() ? 0 : database.integer(ids.arg(staged) + hasNull));
    return any == 0 ? Result<>()
                    : checkUnique(database, table, {whole}, u"_id IN (%1)"_s.arg(ids.arg(whole) + hasNull));
}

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

/// The column of a field that the source has dropped keeps the values that it had.
Result<> keepLostValues(Database& database, const Stage& stage)
{
    const Target& target = stage.target();
    const std::vector<Column>& stored = stage.stored().table.columns;
    for (const Column& column : target.table.columns) {
        if (!findNamed(target.model.entity.fields, column.field)->isLost ||
            std::ranges::find(stored, column.id, &Column::id) == stored.end())
            continue;
        TRY(database.execute(
            u"UPDATE %1 AS s SET %3 = t.%3, _as_sent = nullif(json_patch(ifnull(s._as_sent, '{}'), "
            "(SELECT json_group_object(e.key, e.value) FROM json_each(t._as_sent) e WHERE e.key = ?)), '{}') "
            "FROM %2 t WHERE t._id = s._id"_s.arg(stage.name(), quoted(target.table.name), quoted(column.name)),
            {viewOf(column.name.toUtf8())}));
    }
    return {};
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
            TRY(database.execute(u"DELETE FROM %1 %2"_s.arg(name, which)));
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
    if (table.keyFields().isEmpty() || wanted == schema::createKeyIndex(table.name, stage.stored().table, stage.tag()))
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
    TRY(database.execute(u"DELETE FROM %1 WHERE _id IN (SELECT _id FROM %2)"_s.arg(name, stage.name())));
    TRY(enforceKey(database, table, u"INSERT INTO %1 SELECT * FROM %2"_s.arg(name, stage.name()),
                   {name, stage.name()}));
    TRY(checkNullKeys(database, table, stage.name(), name));
    return database.execute("DROP TABLE " + stage.name());
}

Result<> swap(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    if (!table.keyFields().isEmpty())
        TRY(enforceKey(database, table, schema::createKeyIndex(stage.name(), table, stage.tag()), {stage.name()}));
    TRY(checkNullKeys(database, table, stage.name(), stage.name()));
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
        TRY(recordAbsentKeys(database, stage));
        TRY(keepLostValues(database, stage));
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
