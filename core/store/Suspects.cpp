// SPDX-License-Identifier: MIT
#include "core/store/Suspects.h"

#include "core/base/KeyText.h"
#include "core/store/RowSink.h"

namespace decant {

using sqlite::quoted;
using sqlite::Statement;

Result<std::optional<KeyIndex>> KeyIndex::open(sqlite::Database& database, const Applied& stored, const Stage* stage)
{
    KeyIndex index;
    index.m_database = &database;
    index.m_table = quoted(stored.table.name);
    index.m_live = stored.vanishedRows > 0 ? u"_hash IS NOT NULL"_s : u"1"_s;
    QStringList names;
    for (const Column& column : stored.table.columns) {
        // A boolean, such as the flag of a draft, has no ranges.
        if (!column.isKey || column.type == FieldType::Boolean)
            continue;
        const Field* field = findNamed(stored.model.entity.fields, column.field);
        if (!stored.sourceKey.contains(column.field) || !field || field->type != column.type || !column.isCopy() ||
            column.ignoresCase)
            return std::nullopt;
        index.m_columns.push_back(column);
        index.m_fields << column.field;
        names << quoted(column.name);
    }
    if (names.isEmpty())
        return std::nullopt;
    index.m_columnList = names.join(", ");
    TRY(database.execute(QStringList{
        "DROP TABLE IF EXISTS temp._decant_new_keys",
        u"CREATE TABLE temp._decant_new_keys AS SELECT %1, NULL AS _source_key FROM %2 WHERE _id >= %3"_s.arg(
            index.m_columnList, stage ? stage->name() : index.m_table, QString::number(stored.nextId))}));
    TRY(index.addOutsideKeys(stage ? stage->skips().outsideKeys() : Skips::committedOutsideKeys(stored.table.id),
                             stored.sourceKey));
    TRY(database.execute(
        u"CREATE INDEX temp._decant_new_keys_index ON _decant_new_keys (%1)"_s.arg(index.m_columnList)));
    return index;
}

Result<> KeyIndex::addOutsideKeys(const QString& query, const QStringList& sourceKey)
{
    m_database->define("decant_key_part", [key = Key()](std::span<const Value> arguments) mutable {
        key = parseKeyText(std::get<std::string_view>(arguments[0]));
        const std::optional<std::string>& part = key.at(std::get<std::int64_t>(arguments[1]));
        return part ? Value(*part) : Value();
    });
    QStringList parts;
    for (const QString& field : m_fields)
        parts << u"decant_key_part(_source_key, %1)"_s.arg(sourceKey.indexOf(field));
    return m_database->execute(
        u"INSERT INTO temp._decant_new_keys SELECT %1, _source_key FROM (%2)"_s.arg(parts.join(", "), query));
}

QString KeyIndex::outsideKeys(const KeySpan& span) const
{
    return "SELECT _source_key FROM temp._decant_new_keys WHERE _source_key NOT NULL AND " + where(span);
}

QString KeyIndex::where(const KeySpan& span) const
{
    const auto bound = [&](const QString& key, const QString& relation) {
        QStringList values;
        for (const auto& part : parseKeyText(key.toStdString()))
            values << sqlite::literal(QString::fromStdString(part.value_or("")));
        return key.isEmpty() ? u"1"_s : u"(%1) %2 (%3)"_s.arg(m_columnList, relation, values.join(u','));
    };
    return bound(span.after, ">") + " AND " + bound(span.upTo, "<=");
}

Result<qint64> KeyIndex::count(const KeySpan& span) const
{
    TRY_SET(const qint64 stored,
            m_database->integer(u"SELECT count(*) FROM %1 WHERE %2 AND %3"_s.arg(m_table, m_live, where(span))));
    TRY_SET(const qint64 added, m_database->integer("SELECT count(*) FROM temp._decant_new_keys WHERE " + where(span)));
    return stored + added;
}

Result<QString> KeyIndex::keyAt(const KeySpan& span, qint64 offset) const
{
    TRY_SET(Statement row, m_database->prepare(u"SELECT %1 FROM %2 WHERE %3 ORDER BY %1 LIMIT 1 OFFSET ?"_s.arg(
                                                   m_columnList, m_table, where(span)),
                                               {offset}));
    TRY_SET(const bool found, row.step());
    std::vector<Value> values;
    for (int i = 0; found && i < row.width(); ++i)
        values.push_back(row.value(i));
    std::string key;
    for (size_t i = 0; i < values.size(); ++i)
        appendKeyPart(key, ShownRow(m_columns, values, {}).text(i));
    return QString::fromStdString(key);
}

Result<Suspects> Suspects::begin(sqlite::Database& database, Stage& stage)
{
    TRY(database.execute(u"CREATE TABLE IF NOT EXISTS temp._decant_met (source_key TEXT PRIMARY KEY) WITHOUT ROWID"_s));
    TRY(database.execute(
        u"CREATE TABLE IF NOT EXISTS temp._decant_suspects (source_key TEXT PRIMARY KEY, kind INTEGER) WITHOUT ROWID"_s));
    Suspects suspects;
    suspects.m_database = &database;
    suspects.m_stage = &stage;
    TRY(suspects.clear());
    TRY_SET(suspects.m_insert, database.prepare(u"REPLACE INTO temp._decant_suspects VALUES (?, ?)"_s));
    TRY_SET(suspects.m_meet, database.prepare(u"REPLACE INTO temp._decant_met VALUES (?)"_s));
    return suspects;
}

Result<> Suspects::clear()
{
    m_present.clear();
    return m_database->execute(QStringList{"DELETE FROM temp._decant_suspects", "DELETE FROM temp._decant_met"});
}

Result<> Suspects::insert(std::string_view sourceKey, Kind kind)
{
    m_insert.restart({sourceKey, static_cast<std::int64_t>(kind)});
    return m_insert.run();
}

Result<bool> Suspects::isKnownSkip(const MappedRow& row, Compare how)
{
    TRY_SET(const std::optional<Skips::Entry> skip, m_stage->skips().find(row.sourceKey));
    if (!skip)
        return false;
    m_meet.restart({row.sourceKey});
    TRY(m_meet.run());
    return how == Compare::Stamps ? row.stamp == (skip->stamp ? Value(*skip->stamp) : Value())
                                  : row.verdict != Verdict::Store;
}

Result<std::vector<Key>> Suspects::absentSkips(const QString& outsideKeys) const
{
    std::vector<Key> keys;
    if (m_stage->skips().outside() == 0)
        return keys;
    TRY_SET(Statement absent,
            m_database->prepare(
                u"SELECT _source_key FROM (%1) WHERE _source_key NOT IN temp._decant_met"_s.arg(outsideKeys)));
    TRY(absent.forEach([&](const Statement& row) { keys.push_back(parseKeyText(row.text(0))); }));
    return keys;
}

Result<> Suspects::addEarlierRejects()
{
    return m_database->execute(
        u"REPLACE INTO temp._decant_suspects SELECT *, ? FROM (%1)"_s.arg(m_stage->skips().earlierRejectKeys()),
        {static_cast<std::int64_t>(Kind::Stale)});
}

Result<> Suspects::compare(std::span<const MappedRow> rows, Compare how)
{
    TRY_SET(Statement stored,
            m_database->prepare(u"SELECT _id, %1 FROM %2 WHERE _source_key = ? AND _hash IS NOT NULL"_s.arg(
                how == Compare::Stamps ? u"_stamp"_s : u"_hash"_s, quoted(m_stage->target().table.name))));
    TRY_SET(Statement staged, m_database->prepare(u"SELECT _id FROM %1 WHERE _source_key = ?"_s.arg(m_stage->name())));
    m_present.resize(m_stage->nextId());
    const auto presentIfStaged = [&](const MappedRow& row) -> Result<bool> {
        staged.restart({row.sourceKey});
        TRY_SET(const bool isStaged, staged.step());
        if (isStaged)
            m_present.at(staged.integer(0)) = true;
        return isStaged;
    };
    const auto compareRow = [&](const MappedRow& row) -> Result<> {
        stored.restart({row.sourceKey});
        TRY_SET(const bool isStored, m_stage->isComparable() ? stored.step() : false);
        if (isStored)
            m_present.at(stored.integer(0)) = true;
        TRY_SET(const bool isSkipped, isKnownSkip(row, how));
        if (isSkipped && !isStored) {
            TRY(presentIfStaged(row));
            return {};
        }
        if (isSkipped || (isStored && row.verdict == Verdict::Store && !m_stage->isDeleted(stored.integer(0)) &&
                          stored.value(1) == (how == Compare::Stamps ? row.stamp : Value(row.hash))))
            return {};
        TRY_SET(const bool isStaged, presentIfStaged(row));
        return isStaged ? Result<>() : insert(row.sourceKey, isStored ? Kind::Stale : Kind::Missing);
    };
    return m_database->read([&]() -> Result<> {
        for (const MappedRow& row : rows)
            TRY(compareRow(row));
        stored.restart();
        staged.restart();
        return {};
    });
}

Result<> Suspects::addAbsent(const QString& condition, From from)
{
    const qint64 firstNewId = m_stage->stored().nextId;
    QString sql = u"SELECT _id, _source_key FROM %1 WHERE _hash IS NOT NULL AND (%2)"_s.arg(
        quoted(m_stage->target().table.name), m_stage->isComparable() ? condition : u"0"_s);
    // What an earlier attempt has staged may be gone too.
    if (m_stage->target().resumedRunId != 0 && from == From::Comparison)
        sql += u" UNION ALL SELECT _id, _source_key FROM %1 WHERE _id >= %2 AND (%3)"_s.arg(
            m_stage->name(), QString::number(firstNewId), condition);
    TRY_SET(Statement rows, m_database->prepare(sql));
    m_present.resize(m_stage->nextId());
    return m_database->read([&]() -> Result<> {
        while (true) {
            TRY_SET(const bool hasRow, rows.step());
            if (!hasRow)
                return {};
            const qint64 id = rows.integer(0);
            const bool isPresent = from == From::Stage ? m_stage->wasSeen(id) : m_present.at(id);
            if (!isPresent && (id >= firstNewId || !m_stage->isDeleted(id)))
                TRY(insert(rows.text(1), Kind::Extra));
        }
    });
}

Result<> Suspects::forget(std::span<const std::string> sourceKeys)
{
    for (const std::string& key : sourceKeys)
        TRY(m_database->execute("DELETE FROM temp._decant_suspects WHERE source_key = ?", {key}));
    return {};
}

Result<qint64> Suspects::count(Kind kind) const
{
    return m_database->integer("SELECT count(*) FROM temp._decant_suspects WHERE kind = ?",
                               {static_cast<std::int64_t>(kind)});
}

Result<std::vector<std::string>> Suspects::list(Kind kind, const std::string& after, qint64 most) const
{
    TRY_SET(Statement rows,
            m_database->prepare(
                "SELECT source_key FROM temp._decant_suspects WHERE kind = ? AND source_key > ? ORDER BY 1 LIMIT ?",
                {static_cast<std::int64_t>(kind), after, most}));
    std::vector<std::string> keys;
    TRY(rows.forEach([&](const Statement& row) { keys.emplace_back(row.text(0)); }));
    return keys;
}

} // namespace decant
