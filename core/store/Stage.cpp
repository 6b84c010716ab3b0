// SPDX-License-Identifier: MIT
#include "core/store/Stage.h"

#include "core/base/KeyText.h"
#include "core/catalog/DefinitionJson.h"
#include "core/store/CoalesceKey.h"
#include "core/store/Schema.h"

#include <QDataStream>
#include <QIODevice>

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

/// Ids mostly come in a row, so they are saved as pairs of a first one and a count.
QByteArray packed(std::span<const std::int64_t> ids)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    for (size_t start = 0, end = 1; start < ids.size(); ++end) {
        if (end < ids.size() && ids[end] == ids[end - 1] + 1)
            continue;
        out << qint64{ids[start]} << static_cast<qint64>(end - start);
        start = end;
    }
    return bytes;
}

void setBit(std::vector<bool>& bits, qint64 id, bool on, qint64& count)
{
    count += static_cast<qint64>(on) - static_cast<qint64>(bits.at(id));
    bits[id] = on;
}

} // namespace

Result<std::unique_ptr<Stage>> Stage::begin(Copy& copy, Target target)
{
    if (target.resumedRunId == 0)
        TRY(copy.dropStage(target.table.id));
    TRY_SET(std::optional<Applied> stored, copy.applied(target.table.id));
    auto stage = std::make_unique<Stage>(copy, std::move(target), std::move(*stored));
    TRY(stage->prepare());
    return stage;
}

Stage::Stage(Copy& copy, Target target, Applied stored)
    : m_copy(copy),
      m_database(copy.database()),
      m_target(std::move(target)),
      m_stored(std::move(stored)),
      m_name(schema::stageName(m_target.table.id)),
      m_isComparable((m_stored.freshness.rows > 0 || m_target.isDelta) &&
                     m_stored.isComparableWith(m_target.origin, m_target.sourceKey)),
      m_isMerge(m_isComparable && m_stored.table.mapsLike(m_target.table)),
      m_extractedAt(storedInstant(m_target.started)),
      m_nextId(m_stored.nextId)
{
    const std::vector<bool> none(m_isComparable ? m_stored.nextId : 0);
    m_marks = {none, none, none, none};
    takeColumnNames(m_stored.table, m_target.table);
}

QString Stage::tag() const
{
    return schema::tagFor(m_target.table.id, m_target.resumedRunId == 0 ? m_target.runId : m_target.resumedRunId);
}

Result<> Stage::prepare()
{
    const Table& table = m_target.table;
    TRY(m_database.execute(QStringList{
        "DROP TABLE IF EXISTS " + deletedTable(), u"CREATE TABLE %1 (_id INTEGER PRIMARY KEY)"_s.arg(deletedTable()),
        "DROP TABLE IF EXISTS temp._decant_dropped", "CREATE TABLE temp._decant_dropped (key_hash INTEGER)"}));
    TRY(m_database.write([&]() -> Result<> {
        if (m_target.resumedRunId != 0)
            return takeOver();
        TRY(m_database.execute(schema::createTable(m_name, table, tag())));
        // Changes are few, and may undo each other.
        return m_target.isDelta ? m_database.execute(schema::createSourceKeyIndex(m_name, tag())) : Result<>();
    }));
    TRY_SET(m_skips,
            Skips::begin(m_database, table.id, m_target.runId, m_isMerge && (m_target.isDelta || m_target.isPart)));
    const QString values = u"?,"_s.repeated(std::ssize(table.columns) + std::ssize(schema::ownColumns())).chopped(1);
    TRY_SET(m_insert, m_database.prepare(u"REPLACE INTO %1 VALUES (%2)"_s.arg(m_name, values)));
    TRY_SET(m_find, m_database.prepare(u"SELECT _id, _hash FROM %1 WHERE _source_key = ?"_s.arg(quoted(table.name))));
    return {};
}

Result<> Stage::takeOver()
{
    TRY(m_database.execute(u"UPDATE %1 SET _batch_id = ?, _extracted_at = ?"_s.arg(m_name),
                           {m_target.runId, viewOf(m_extractedAt)}));
    std::vector<QByteArray> saved;
    TRY_SET(Statement pages, m_database.prepare("SELECT marks FROM _decant_progress WHERE table_id = ? ORDER BY rowid",
                                                {m_target.table.id}));
    TRY(pages.forEach(
        [&](const Statement& page) { saved.emplace_back(page.text(0).data(), std::ssize(page.text(0))); }));
    for (const QByteArray& marks : saved) {
        for (QDataStream in(marks); !in.atEnd();) {
            qint64 first = 0;
            qint64 count = 0;
            in >> first >> count;
            for (qint64 id = first; id < first + count; ++id) {
                TRY(markDeleted(std::abs(id), id < 0));
                if (id > 0)
                    markSeen(id, false);
            }
        }
    }

    std::vector<qint64> backAgain;
    TRY_SET(Statement staged,
            m_database.prepare(u"SELECT s._id, t._hash IS NULL FROM %1 s LEFT JOIN %2 t USING (_id)"_s.arg(
                m_name, quoted(m_target.table.name))));
    TRY(staged.forEach([&](const Statement& row) {
        const qint64 id = row.integer(0);
        m_nextId = std::max(m_nextId, id + 1);
        if (id >= m_stored.nextId) {
            ++m_newCount;
            return;
        }
        markSeen(id, true, row.integer(1) != 0);
        if (isDeleted(id))
            backAgain.push_back(id);
    }));
    for (const qint64 id : backAgain)
        TRY(markDeleted(id, false));
    m_unsavedMarks.clear();
    return {};
}

void Stage::markSeen(qint64 id, bool isStaged, bool hadVanished)
{
    setBit(m_marks.seen, id, true, m_seenCount);
    setBit(m_marks.staged, id, isStaged, m_stagedCount);
    setBit(m_marks.revived, id, hadVanished, m_revivedCount);
    if (!isStaged)
        m_unsavedMarks.push_back(id);
}

Result<> Stage::markDeleted(qint64 id, bool isDeleted)
{
    if (m_marks.deleted.at(id) == isDeleted)
        return {};
    setBit(m_marks.deleted, id, isDeleted, m_deletedCount);
    if (!isDeleted)
        return m_database.execute(u"DELETE FROM %1 WHERE _id = ?"_s.arg(deletedTable()), {id});
    setBit(m_marks.seen, id, false, m_seenCount);
    m_unsavedMarks.push_back(-id);
    return m_database.execute(u"INSERT INTO %1 VALUES (?)"_s.arg(deletedTable()), {id});
}

Result<std::optional<Stage::Stored>> Stage::find(std::string_view sourceKey)
{
    if (!m_isComparable)
        return std::nullopt;
    m_find.restart({sourceKey});
    const auto finished = qScopeGuard([&] { m_find.restart(); });
    TRY_SET(const bool isStored, m_find.step());
    if (!isStored)
        return std::nullopt;
    return Stored{m_find.integer(0), m_find.value(1) == Value() ? std::nullopt : std::optional(m_find.integer(1))};
}

/// Where the key is only a chosen one, a second row with it is no later version but a conflict.
Result<> Stage::checkAlike(const MappedRow& row, const Stored& stored)
{
    std::optional<std::int64_t> earlier = stored.hash;
    if (m_pendingHashes.contains(stored.id)) {
        earlier = m_pendingHashes[stored.id];
    } else if (m_marks.staged[stored.id]) {
        TRY_SET(earlier, m_database.integer(u"SELECT _hash FROM %1 WHERE _id = ?"_s.arg(m_name), {stored.id}));
    }
    if (wasSeen(stored.id) && earlier != row.hash)
        return differingRows(m_target.table, row.sourceKey);
    m_pendingHashes[stored.id] = row.hash;
    return {};
}

Result<Stage::Placement> Stage::placeSkipped(const MappedRow& row, const std::optional<Stored>& stored)
{
    if (!stored || !stored->hash)
        return Placement{&row};
    TRY(markDeleted(stored->id, false));
    if (m_marks.staged[stored->id])
        return Placement{&row, {}, true};
    markSeen(stored->id, !m_isMerge);
    return Placement{&row, m_isMerge ? std::nullopt : std::optional(stored->id), true};
}

Result<Stage::Placement> Stage::place(const MappedRow& row)
{
    TRY_SET(const std::optional<Stored> stored, find(row.sourceKey));
    if (row.verdict != Verdict::Store)
        return placeSkipped(row, stored);
    if (!stored) {
        ++m_newCount;
        return Placement{&row, m_nextId++};
    }
    if (!sourceDeclaresKey())
        TRY(checkAlike(row, *stored));
    TRY(markDeleted(stored->id, false));
    // A row that was staged and is now back as it was stored replaces its staged version; seal() then drops it.
    const bool isUnchanged = m_isMerge && row.hash == stored->hash && !m_marks.staged[stored->id];
    markSeen(stored->id, !isUnchanged, !stored->hash);
    return Placement{&row, isUnchanged ? std::nullopt : std::optional(stored->id)};
}

Result<> Stage::write(const Placement& placement)
{
    const MappedRow& row = *placement.row;
    if (row.verdict != Verdict::Store)
        TRY(m_skips.add(row, placement.hasRow));
    else if (sourceDeclaresKey() || m_target.isPart) // With a chosen key, this is another row and no later version.
        TRY(m_skips.forget(row.sourceKey));
    if (!placement.id)
        return {};
    int index = 0;
    for (const Value& value : row.values)
        m_insert.bind(++index, value);
    const Value sourceKey = row.sourceKey.empty() ? Value() : row.sourceKey;
    for (const Value& own : {Value(*placement.id), sourceKey, row.stamp, Value(row.hash), Value(m_target.runId),
                             Value(viewOf(m_extractedAt)), Value(), row.asSent})
        m_insert.bind(++index, own);
    return m_insert.run();
}

Result<> Stage::add(std::span<const MappedRow> rows, const Checkpoint& checkpoint)
{
    std::vector<Placement> placements;
    m_pendingHashes.clear();
    TRY(m_database.read([&]() -> Result<> {
        for (const MappedRow& row : rows) {
            TRY_SET(placements.emplace_back(), place(row));
        }
        return {};
    }));
    const QByteArray marks = packed(std::exchange(m_unsavedMarks, {}));
    const auto changesNothing = [](const Placement& each) { return !each.id && each.row->verdict == Verdict::Store; };
    if (!checkpoint && m_skips.isEmpty() && std::ranges::all_of(placements, changesNothing))
        return {};
    return m_database.write([&]() -> Result<> {
        for (const Placement& placement : placements)
            TRY(write(placement));
        if (!checkpoint) // What follows a read is not saved, so a later run could not go on from here.
            return m_copy.forgetProgress(m_target.table.id);
        TRY_SET(const Progress progress, checkpoint());
        return m_database.execute("INSERT INTO _decant_progress VALUES (?, ?, ?)",
                                  {m_target.table.id, Blob{viewOf(marks)}, viewOf(toJsonText(progress).toUtf8())});
    });
}

Result<> Stage::remove(std::span<const std::string> sourceKeys)
{
    if (sourceKeys.empty())
        return {};
    TRY_SET(Statement unstage, m_database.prepare(u"DELETE FROM %1 WHERE _source_key = ?"_s.arg(m_name)));
    return m_database.write([&]() -> Result<> {
        for (const std::string& key : sourceKeys) {
            TRY(m_skips.forget(key));
            TRY_SET(const std::optional<Stored> stored, find(key));
            if (m_isIndexed) { // Until then, a read only adds.
                unstage.restart({key});
                TRY(unstage.run());
                m_newCount -= stored ? 0 : m_database.changes();
            }
            if (!stored)
                continue;
            markSeen(stored->id, false);
            m_unsavedMarks.pop_back();
            setBit(m_marks.seen, stored->id, false, m_seenCount);
            TRY(markDeleted(stored->id, stored->hash.has_value()));
        }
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
    return m_database.write([&]() -> Result<> {
        if (m_target.sourceKey.isEmpty())
            return m_skips.settle(u"(SELECT NULL AS _source_key)"_s);
        // Only now: an index that is kept up row by row is many times slower when keys come in random order.
        TRY(m_database.execute(schema::createSourceKeyIndex(m_name, tag())));
        m_isIndexed = true;
        TRY(m_skips.settle(m_name));
        return resolveRepeats();
    });
}

Result<> Stage::resolveRepeats()
{
    TRY_SET(Statement repeated,
            m_database.prepare(u"SELECT _source_key, min(_hash) <> max(_hash) AS differ FROM %1 GROUP BY _source_key "
                               "HAVING count(*) > 1 ORDER BY differ DESC LIMIT 1"_s.arg(m_name)));
    TRY_SET(const bool hasRepeats, repeated.step());
    if (hasRepeats && repeated.integer(1) != 0 && !sourceDeclaresKey())
        return differingRows(m_target.table, repeated.text(0));
    if (hasRepeats) {
        TRY(m_database.execute(
            u"DELETE FROM %1 WHERE _id NOT IN (SELECT max(_id) FROM %1 GROUP BY _source_key)"_s.arg(m_name)));
        m_newCount -= m_database.changes();
    }
    if (!m_isMerge || m_stagedCount == 0)
        return {};
    TRY_SET(Statement reverted,
            m_database.prepare(u"DELETE FROM %1 WHERE _id IN (SELECT s._id FROM %1 s CROSS JOIN %2 t "
                               "ON t._source_key = s._source_key AND t._hash = s._hash) RETURNING _id"_s.arg(
                                   m_name, quoted(m_target.table.name))));
    return reverted.forEach([&](const Statement& row) { markSeen(row.integer(0), false); });
}

Result<> Stage::adoptByCoalesceKey()
{
    const Table& table = m_target.table;
    if (!m_isMerge || m_newCount == 0 || !table.hasKey())
        return {};
    TRY_SET(QStringList terms, comparedKeyTerms(m_database, table, m_name));
    // Without the table's index, SQLite builds one over the subquery, which the limit keeps apart.
    const QString apart = terms == schema::keyTerms(table) ? QString() : u" LIMIT -1"_s;
    QStringList equalities;
    for (int i = 0; i < terms.size(); ++i) {
        terms[i] += u" AS k%1"_s.arg(i);
        equalities << u"t.k%1 IS s.k%1"_s.arg(i);
    }
    const auto keysOf = [&](const QString& name, const QString& end) {
        return u"(SELECT _id, _hash, %1 FROM %2 WHERE NOT (%3)%4)"_s.arg(terms.join(", "), name,
                                                                         schema::neverMatches(table), end);
    };

    struct Move {
        qint64 from;
        qint64 to;
        bool hadVanished;
    };
    std::vector<Move> moves;
    TRY_SET(Statement matches,
            m_database.prepare(
                u"SELECT s._id, t._id, t._hash IS NULL FROM %1 s CROSS JOIN %2 t ON %3 WHERE s._id >= ?"_s.arg(
                    keysOf(m_name, {}), keysOf(quoted(table.name), apart), equalities.join(" AND ")),
                {m_stored.nextId}));
    TRY(matches.forEach([&](const Statement& match) {
        const Move move{match.integer(0), match.integer(1), match.integer(2) != 0};
        // After a complete read, a row that it did not bring is gone.
        if (wasSeen(move.to) || ((m_target.isDelta || m_target.isPart) && !isDeleted(move.to) && !move.hadVanished))
            return;
        markSeen(move.to, true, move.hadVanished);
        moves.push_back(move);
    }));
    m_newCount -= std::ssize(moves);
    return moves.empty() ? Result<>() : m_database.write([&]() -> Result<> {
        for (const Move& move : moves) {
            TRY(markDeleted(move.to, false));
            TRY(m_database.execute(u"UPDATE %1 SET _id = ? WHERE _id = ?"_s.arg(m_name), {move.to, move.from}));
        }
        return {};
    });
}

qint64 Stage::liveAfter() const
{
    const RunCounts changes = counts();
    return changes.inserted + (m_isComparable ? liveBefore() - changes.deleted : 0);
}

RunCounts Stage::counts() const
{
    return {.inserted = m_newCount + m_revivedCount,
            .updated = m_stagedCount - m_revivedCount,
            .unchanged = m_seenCount - m_stagedCount,
            .deleted = m_isComparable ? m_deletedCount : m_stored.freshness.rows};
}

} // namespace decant
