// SPDX-License-Identifier: MIT
#include "core/store/Stage.h"

#include "core/base/KeyText.h"
#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::quoted;
using sqlite::Statement;

Failure differingRows(const Table& table, std::string_view sourceKey)
{
    return fail(tr("The key of %1 is not unique: different rows have %2 = %3.")
                    .arg(table.name, table.keyFields().join(", "), describeKeyText(sourceKey)),
                tr("Choose a key that tells them apart, or none."));
}

} // namespace

Result<std::unique_ptr<Stage>> Stage::begin(Copy& copy, Target target)
{
    TRY(copy.follow(target.table, target.model));
    TRY(copy.dropStage(target.table.id));
    TRY_SET(std::optional<Applied> stored, copy.applied(target.table.id));
    auto stage = std::make_unique<Stage>(copy, std::move(target), std::move(*stored));
    TRY(stage->prepare());
    return stage;
}

Stage::Stage(Copy& copy, Target target, Applied stored)
    : m_database(copy.database()),
      m_target(std::move(target)),
      m_stored(std::move(stored)),
      m_name(schema::stageName(m_target.table.id)),
      m_isComparable(m_stored.freshness.rows > 0 && m_stored.origin == m_target.origin &&
                     !m_target.sourceKey.isEmpty() && m_stored.sourceKey == m_target.sourceKey),
      m_isMerge(m_isComparable && m_stored.table.columns == m_target.table.columns),
      m_extractedAt(storedInstant(m_target.started)),
      m_seen(m_isComparable ? m_stored.nextId : 0),
      m_staged(m_seen.size()),
      m_nextId(m_stored.nextId)
{
}

Result<> Stage::prepare()
{
    const Table& table = m_target.table;
    TRY(m_database.write([&] {
        return m_database.execute(schema::createTable(m_name, table, schema::tagFor(table.id, m_target.runId)));
    }));
    TRY(m_database.execute(QStringList{
        "DROP TABLE IF EXISTS " + deletedTable(), u"CREATE TABLE %1 (_id INTEGER PRIMARY KEY)"_s.arg(deletedTable()),
        "DROP TABLE IF EXISTS temp._decant_dropped", "CREATE TABLE temp._decant_dropped (key_hash INTEGER)"}));
    const QString values = u"?,"_s.repeated(std::ssize(table.columns) + std::ssize(schema::ownColumns())).chopped(1);
    TRY_SET(m_insert, m_database.prepare(u"REPLACE INTO %1 VALUES (%2)"_s.arg(m_name, values)));
    TRY_SET(m_find, m_database.prepare(u"SELECT _id, _hash FROM %1 WHERE _source_key = ?"_s.arg(quoted(table.name))));
    return {};
}

Stage::Mark Stage::mark(qint64 id) const
{
    if (m_staged.at(id))
        return Mark::Staged;
    return m_seen[id] ? Mark::Unchanged : Mark::Unseen;
}

void Stage::setMark(qint64 id, Mark mark)
{
    m_seenCount += m_seen[id] ? 0 : 1;
    m_updatedCount += (mark == Mark::Staged ? 1 : 0) - (m_staged[id] ? 1 : 0);
    m_seen[id] = true;
    m_staged[id] = mark == Mark::Staged;
}

Result<std::optional<qint64>> Stage::place(const MappedRow& row)
{
    bool isStored = false;
    if (m_isComparable) {
        m_find.restart({row.sourceKey});
        TRY_SET(isStored, m_find.step());
    }
    if (!isStored) {
        ++m_newCount;
        return m_nextId++;
    }

    const qint64 id = m_find.integer(0);
    const qint64 storedHash = m_find.integer(1);
    const Mark before = mark(id);
    if (before != Mark::Unseen && !m_target.sourceDeclaresKey) {
        qint64 earlierHash = m_pendingHashes.contains(id) ? m_pendingHashes[id] : storedHash;
        if (before == Mark::Staged && !m_pendingHashes.contains(id)) {
            TRY_SET(earlierHash, m_database.integer(u"SELECT _hash FROM %1 WHERE _id = ?"_s.arg(m_name), {id}));
        }
        if (earlierHash != row.hash)
            return differingRows(m_target.table, row.sourceKey);
    }
    // A row that was staged and is now back as it was stored replaces its staged version; seal() then drops it.
    if (m_isMerge && row.hash == storedHash && before != Mark::Staged) {
        setMark(id, Mark::Unchanged);
        return std::nullopt;
    }
    setMark(id, Mark::Staged);
    if (!m_target.sourceDeclaresKey)
        m_pendingHashes[id] = row.hash;
    return id;
}

Result<> Stage::write(const Placement& placement)
{
    const MappedRow& row = *placement.row;
    int index = 0;
    for (const Value& value : row.values)
        m_insert.bind(++index, value);
    const Value sourceKey = row.sourceKey.empty() ? Value() : row.sourceKey;
    for (const Value& own : {Value(placement.id), sourceKey, row.stamp, Value(row.hash), Value(m_target.runId),
                             Value(viewOf(m_extractedAt)), row.asSent})
        m_insert.bind(++index, own);
    return m_insert.run();
}

Result<> Stage::add(std::span<const MappedRow> rows)
{
    std::vector<Placement> placements;
    m_pendingHashes.clear();
    TRY(m_database.read([&]() -> Result<> {
        const auto finished = qScopeGuard([&] { m_find.restart(); });
        for (const MappedRow& row : rows) {
            TRY_SET(const std::optional<qint64> id, place(row));
            if (id)
                placements.push_back({&row, *id});
        }
        return {};
    }));
    if (placements.empty())
        return {};
    return m_database.write([&]() -> Result<> {
        for (const Placement& placement : placements)
            TRY(write(placement));
        return {};
    });
}

Result<> Stage::addDropped(std::span<const std::int64_t> keyHashes)
{
    TRY_SET(Statement insert, m_database.prepare(u"INSERT INTO temp._decant_dropped VALUES (?)"_s));
    return m_database.read([&]() -> Result<> {
        for (const std::int64_t hash : keyHashes) {
            insert.restart({hash});
            TRY(insert.run());
        }
        return {};
    });
}

Result<qint64> Stage::distinctDropped()
{
    return m_database.integer(u"SELECT count(*) FROM (SELECT 1 FROM temp._decant_dropped GROUP BY key_hash)"_s);
}

Result<> Stage::seal()
{
    if (m_target.sourceKey.isEmpty())
        return {};
    return m_database.write([&]() -> Result<> {
        // Only now: an index that is kept up row by row is many times slower when keys come in random order.
        TRY(m_database.execute(
            schema::createSourceKeyIndex(m_name, schema::tagFor(m_target.table.id, m_target.runId))));
        TRY(resolveRepeats());
        return m_isMerge && m_newCount > 0 && missingCount() > 0 ? adoptByCoalesceKey() : Result<>();
    });
}

Result<> Stage::resolveRepeats()
{
    TRY_SET(Statement repeated,
            m_database.prepare(u"SELECT _source_key, min(_hash) <> max(_hash) AS differ FROM %1 GROUP BY _source_key "
                               "HAVING count(*) > 1 ORDER BY differ DESC LIMIT 1"_s.arg(m_name)));
    TRY_SET(const bool hasRepeats, repeated.step());
    if (hasRepeats && repeated.integer(1) != 0 && !m_target.sourceDeclaresKey)
        return differingRows(m_target.table, repeated.text(0));
    if (hasRepeats) {
        TRY(m_database.execute(
            u"DELETE FROM %1 WHERE _id NOT IN (SELECT max(_id) FROM %1 GROUP BY _source_key)"_s.arg(m_name)));
        m_newCount -= m_database.changes();
    }
    if (!m_isMerge || m_updatedCount == 0)
        return {};
    TRY_SET(Statement reverted,
            m_database.prepare(u"DELETE FROM %1 WHERE _id IN (SELECT s._id FROM %1 s CROSS JOIN %2 t "
                               "ON t._source_key = s._source_key AND t._hash = s._hash) RETURNING _id"_s.arg(
                                   m_name, quoted(m_target.table.name))));
    return reverted.forEach([&](const Statement& row) { setMark(row.integer(0), Mark::Unchanged); });
}

/// A new source key that has the coalesce key of a row that is gone is that row, updated.
Result<> Stage::adoptByCoalesceKey()
{
    QStringList equalities;
    for (const QString& column : schema::keyColumns(m_target.table))
        equalities << u"t.%1 IS s.%1"_s.arg(column);
    if (equalities.isEmpty())
        return {};
    TRY_SET(Statement matches,
            m_database.prepare(u"SELECT s._id, t._id FROM %1 s CROSS JOIN %2 t ON %3 WHERE s._id >= ?"_s.arg(
                                   m_name, quoted(m_target.table.name), equalities.join(" AND ")),
                               {m_stored.nextId}));
    std::vector<std::pair<qint64, qint64>> moves;
    TRY(matches.forEach([&](const Statement& match) {
        if (mark(match.integer(1)) != Mark::Unseen)
            return;
        setMark(match.integer(1), Mark::Staged);
        moves.emplace_back(match.integer(0), match.integer(1));
    }));
    TRY_SET(Statement move, m_database.prepare(u"UPDATE %1 SET _id = ?2 WHERE _id = ?1"_s.arg(m_name)));
    for (const auto& [from, to] : moves) {
        move.restart({from, to});
        TRY(move.run());
    }
    m_newCount -= std::ssize(moves);
    return {};
}

qint64 Stage::missingCount() const
{
    return std::max<qint64>(m_stored.freshness.rows - (m_isComparable ? m_seenCount : m_newCount), 0);
}

Result<std::vector<std::string>> Stage::nextMissingKeys(size_t most)
{
    std::vector<std::string> keys;
    if (!m_isComparable || missingCount() == m_deletedCount)
        return keys;
    TRY_SET(Statement stored,
            m_database.prepare(u"SELECT _id, _source_key FROM %1 WHERE _source_key > ? ORDER BY _source_key"_s.arg(
                                   quoted(m_target.table.name)),
                               {m_lastMissingKey}));
    while (keys.size() < most) {
        TRY_SET(const bool hasRow, stored.step());
        if (!hasRow)
            break;
        if (mark(stored.integer(0)) == Mark::Unseen)
            keys.emplace_back(stored.text(1));
    }
    if (!keys.empty())
        m_lastMissingKey = keys.back();
    return keys;
}

Result<> Stage::markDeleted(std::span<const std::string> sourceKeys)
{
    TRY_SET(Statement insert,
            m_database.prepare(u"INSERT OR IGNORE INTO %1 SELECT _id FROM %2 WHERE _source_key = ?"_s.arg(
                deletedTable(), quoted(m_target.table.name))));
    return m_database.read([&]() -> Result<> {
        for (const std::string& key : sourceKeys) {
            insert.restart({key});
            TRY(insert.run());
            m_deletedCount += m_database.changes();
        }
        return {};
    });
}

RunCounts Stage::counts() const
{
    return {.inserted = m_newCount,
            .updated = m_updatedCount,
            .unchanged = m_seenCount - m_updatedCount,
            .deleted = m_isComparable ? m_deletedCount : m_stored.freshness.rows};
}

} // namespace decant
