// SPDX-License-Identifier: MIT
#include "core/store/History.h"

#include "core/base/KeyText.h"
#include "core/store/RowSink.h"

namespace decant {
namespace {

using sqlite::Database;
using sqlite::quoted;
using sqlite::Statement;

/// The table's columns as a quoted list, each behind a prefix.
QString columnList(const std::vector<Column>& columns, const QString& prefix = {})
{
    QStringList names;
    for (const Column& column : columns)
        names << prefix + quoted(column.name);
    return names.join(", ");
}

/// Its columns have no type, so that a value stays as it was when the table's type changes. None is ever dropped.
Result<> shapeHistory(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    const QString name = historyName(table.name);
    TRY_SET(QStringList existing, database.columnsOf(name));
    if (!existing.isEmpty() && !existing.contains("_valid_from"))
        return fail(tr("The history of %1 needs the name %2, which another table has.").arg(table.name, name));
    if (existing.isEmpty()) {
        const QString tag = u"_decant_history_%1"_s.arg(table.id);
        TRY(database.execute(
            QStringList{
                u"CREATE TABLE %1 (_id INTEGER, _source_key TEXT, _change TEXT, _valid_from TEXT, _valid_to TEXT, "
                "_batch_id INTEGER, _as_sent TEXT)"_s.arg(quoted(name)),
                u"CREATE INDEX %1_id ON %2 (_id)"_s.arg(tag, quoted(name)),
                u"CREATE INDEX %1_key ON %2 (_source_key)"_s.arg(tag, quoted(name)),
                u"CREATE INDEX %1_batch ON %2 (_batch_id)"_s.arg(tag, quoted(name))} +
            schema::readOnlyTriggers(name, tag)));
    }
    for (const auto* columns : {&table.columns, &stage.stored().table.columns}) {
        for (const Column& column : *columns) {
            if (!existing.contains(column.name, Qt::CaseInsensitive))
                TRY(database.execute(u"ALTER TABLE %1 ADD COLUMN %2"_s.arg(quoted(name), quoted(column.name))));
            existing << column.name;
        }
    }
    return {};
}

class Versions {
public:
    Versions(Database& database, const Stage& stage)
        : m_database(database),
          m_history(quoted(historyName(stage.target().table.name))),
          m_now(storedInstant(stage.target().started)),
          m_runId(stage.target().runId)
    {
    }

    /// Adds a version for each row of `from` that meets the condition, and ends the one before it.
    Result<> add(const QString& from, const std::vector<Column>& columns, const QString& condition,
                 const QString& change)
    {
        TRY_SET(const qint64 last, m_database.integer("SELECT max(_rowid_) FROM " + m_history));
        TRY(m_database.execute(u"INSERT INTO %1 (_id, _source_key, _change, _valid_from, _batch_id, _as_sent, %2) "
                               "SELECT r._id, r._source_key, %3, ?, ?, r._as_sent, %4 FROM %5 r WHERE %6"_s.arg(
                                   m_history, columnList(columns), change, columnList(columns, "r."), from, condition),
                               {viewOf(m_now), m_runId}));
        return m_database.execute(
            u"UPDATE %1 SET _valid_to = ?1 WHERE _valid_to IS NULL AND (_rowid_ <= ?2 OR _change = 'delete') "
            "AND _id IN (SELECT _id FROM %1 WHERE _rowid_ > ?2)"_s.arg(m_history),
            {viewOf(m_now), last});
    }

    /// For the rows whose current version differs, or that have none.
    Result<> addChanged(const QString& from, const std::vector<Column>& columns)
    {
        const QString current =
            u"EXISTS (SELECT 1 FROM %1 h WHERE h._id = r._id AND h._valid_to IS NULL"_s.arg(m_history);
        return add(from, columns,
                   u"r._hash IS NOT NULL AND NOT %1 AND (%2, h._as_sent) IS (%3, r._as_sent))"_s.arg(
                       current, columnList(columns, "h."), columnList(columns, "r.")),
                   u"iif(%1), 'update', 'insert')"_s.arg(current));
    }

    Result<> endAllBut(const QString& table)
    {
        return m_database.execute(
            u"UPDATE %1 SET _valid_to = ? WHERE _valid_to IS NULL AND _id NOT IN (SELECT _id FROM %2 WHERE _hash IS NOT NULL)"_s
                .arg(m_history, table),
            {viewOf(m_now)});
    }

private:
    Database& m_database;
    QString m_history;
    QByteArray m_now;
    Id m_runId;
};

void describeVersion(const Statement& row, const std::vector<Column>& columns, std::vector<Change>& changes)
{
    constexpr int ownValues = 6;
    const Change version{row.integer(0), instantIn(row.text(1)), describeKeyText(row.text(2)), toQString(row.text(3))};
    std::vector<Value> values;
    for (int i = ownValues; i < row.width(); ++i)
        values.push_back(row.value(i));
    const ShownRow after(columns, std::span(values).first(columns.size()), row.value(4));
    const ShownRow before(columns, std::span(values).last(columns.size()), row.value(5));
    const size_t known = changes.size();
    for (size_t i = 0; version.kind == "update" && i < columns.size(); ++i) {
        if (before.text(i) == after.text(i))
            continue;
        const auto shown = [i](const ShownRow& each) {
            return each.text(i) ? std::optional(toQString(*each.text(i))) : std::nullopt;
        };
        changes.push_back(
            {version.runId, version.time, version.key, version.kind, columns[i].name, shown(before), shown(after)});
    }
    if (changes.size() == known)
        changes.push_back(version);
}

} // namespace

QString historyName(const QString& table)
{
    return table + "_history";
}

Result<> recordVersions(Database& database, const Stage& stage)
{
    const Table& table = stage.target().table;
    const Table& stored = stage.stored().table;
    if (!table.loading.keepsHistory)
        return {};
    TRY(shapeHistory(database, stage));
    Versions versions(database, stage);
    // When history is switched on, it begins with the rows as they are.
    if (!stored.loading.keepsHistory) {
        TRY(versions.endAllBut(quoted(table.name)));
        TRY(versions.addChanged(quoted(table.name), stored.columns));
    }
    TRY(versions.add(quoted(table.name), stored.columns,
                     stage.isComparable() ? "r._id IN " + Stage::deletedTable() : u"r._hash IS NOT NULL"_s,
                     "'delete'"));
    return versions.addChanged(stage.name(), table.columns);
}

Result<> renameHistory(Database& database, const QString& table, const QString& newName, schema::Renames columns)
{
    TRY_SET(const QStringList existing, database.columnsOf(historyName(table)));
    if (!existing.contains("_valid_from"))
        return {};
    columns.removeIf(
        [&](schema::Renames::iterator each) { return !existing.contains(each.key(), Qt::CaseInsensitive); });
    // A column that the table has dropped long ago may be in the way.
    const QStringList wanted = columns.values();
    for (const QString& name : existing)
        if (wanted.contains(name, Qt::CaseInsensitive) && !columns.keys().contains(name, Qt::CaseInsensitive))
            columns.insert(name, freeName(name, existing + wanted));
    return database.execute(schema::rename(historyName(table), historyName(newName), columns));
}

Result<> dropHistory(Database& database, const QString& table)
{
    TRY_SET(const QStringList existing, database.columnsOf(historyName(table)));
    return existing.contains("_valid_from") ? database.execute("DROP TABLE " + quoted(historyName(table))) : Result<>();
}

Result<std::vector<Change>> readChanges(Copy& copy, Id tableId, const ChangeFilter& filter)
{
    TRY_SET(const std::optional<Applied> applied, copy.applied(tableId));
    std::vector<Change> changes;
    if (!applied || !applied->table.loading.keepsHistory || applied->freshness.runId == 0)
        return changes;
    const std::vector<Column>& columns = applied->table.columns;
    const QByteArray key = filter.sourceKey.toUtf8();
    TRY_SET(
        Statement versions,
        copy.database().prepare(
            u"SELECT a._batch_id, a._valid_from, a._source_key, a._change, a._as_sent, b._as_sent, %1, %2 FROM %3 a "
            "LEFT JOIN %3 b ON b._rowid_ = (SELECT max(_rowid_) FROM %3 WHERE _id = a._id AND _rowid_ < a._rowid_) "
            "WHERE a.%4 = ? ORDER BY a._rowid_ DESC LIMIT ?"_s.arg(columnList(columns, "a."), columnList(columns, "b."),
                                                                   quoted(historyName(applied->table.name)),
                                                                   key.isEmpty() ? u"_batch_id"_s : u"_source_key"_s),
            {key.isEmpty() ? Value(filter.runId) : viewOf(key), filter.mostVersions}));
    TRY(versions.forEach([&](const Statement& row) { describeVersion(row, columns, changes); }));
    return changes;
}

} // namespace decant
