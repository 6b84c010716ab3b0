// SPDX-License-Identifier: MIT
#include "core/store/Skips.h"

#include <QScopeGuard>

namespace decant {
namespace {

using sqlite::Statement;

Result<std::vector<Reject>> rejectsIn(sqlite::Database& database, const QString& rows, qint64 most)
{
    TRY_SET(
        Statement select,
        database.prepare(
            u"SELECT source_key, reason, source_values FROM %1 AND verdict = 'rejected' ORDER BY source_key LIMIT ?"_s
                .arg(rows),
            {most}));
    std::vector<Reject> rejects;
    TRY(select.forEach([&](const Statement& row) {
        rejects.push_back({toQString(row.text(0)), toQString(row.text(1)), toQString(row.text(2))});
    }));
    return rejects;
}

} // namespace

// A staged entry without a verdict takes back the committed one.

Result<Skips> Skips::begin(sqlite::Database& database, Id tableId, Id runId, bool keepsEarlier)
{
    Skips skips;
    skips.m_database = &database;
    skips.m_tableId = tableId;
    skips.m_runId = runId;
    skips.m_keepsEarlier = keepsEarlier;
    TRY_SET(
        skips.m_find,
        database.prepare(
            u"SELECT verdict, has_row, stamp FROM _decant_skipped WHERE table_id = %1 AND is_staged IN (1, %2) AND source_key = ? ORDER BY is_staged DESC"_s
                .arg(tableId)
                .arg(keepsEarlier ? 0 : 1)));
    TRY_SET(skips.m_replace, database.prepare(u"REPLACE INTO _decant_skipped VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?)"_s));
    TRY_SET(Statement totals,
            database.prepare("SELECT count(*), sum(verdict = 'rejected'), sum(NOT has_row) FROM " + skips.current()));
    TRY(totals.step());
    skips.m_all = totals.integer(0);
    skips.m_rejected = totals.integer(1);
    skips.m_outside = totals.integer(2);
    return skips;
}

QString Skips::current() const
{
    const QString isUntouched =
        u"NOT EXISTS (SELECT 1 FROM _decant_skipped WHERE (table_id, is_staged, source_key) = (k.table_id, 1, k.source_key))"_s;
    return u"_decant_skipped k WHERE table_id = %1 AND verdict NOT NULL AND (is_staged = 1 OR %2)"_s.arg(
        QString::number(m_tableId), m_keepsEarlier ? isUntouched : u"0"_s);
}

QString Skips::outsideKeys() const
{
    return u"SELECT source_key AS _source_key FROM %1 AND NOT has_row"_s.arg(current());
}

QString Skips::earlierRejectKeys() const
{
    return u"SELECT source_key FROM %1 AND is_staged = 0 AND verdict = 'rejected'"_s.arg(current());
}

QString Skips::committedOutsideKeys(Id tableId)
{
    return u"SELECT source_key AS _source_key FROM _decant_skipped WHERE table_id = %1 AND is_staged = 0 AND NOT has_row"_s
        .arg(tableId);
}

Result<std::optional<Skips::Entry>> Skips::find(std::string_view sourceKey) const
{
    if (isEmpty())
        return std::nullopt;
    m_find.restart({sourceKey});
    const auto finished = qScopeGuard([&] { m_find.restart(); });
    TRY_SET(const bool isFound, m_find.step());
    if (!isFound || m_find.text(0).empty())
        return std::nullopt;
    return Entry{m_find.text(0) == "rejected", m_find.integer(1) != 0,
                 m_find.value(2) == Value() ? std::nullopt : std::optional(std::string(m_find.text(2)))};
}

void Skips::count(const Entry& entry, int times)
{
    m_all += times;
    m_rejected += entry.isRejected ? times : 0;
    m_outside += entry.hasRow ? 0 : times;
}

Result<> Skips::replace(std::string_view sourceKey, const MappedRow* row, bool hasRow)
{
    TRY_SET(const std::optional<Entry> before, find(sourceKey));
    if (before)
        count(*before, -1);
    m_hasChanged |= before || row;
    if (!row) {
        m_replace.restart({m_tableId, sourceKey, {}, 0, {}, m_runId, {}, {}});
        return before ? m_replace.run() : Result<>();
    }
    const bool isRejected = row->verdict == Verdict::Reject;
    count({isRejected, hasRow}, 1);
    m_replace.restart({m_tableId, sourceKey, std::string_view(isRejected ? "rejected" : "ignored"),
                       std::int64_t{hasRow}, row->stamp, m_runId, row->reason, row->sourceValues});
    return m_replace.run();
}

Result<> Skips::add(const MappedRow& row, bool hasRow)
{
    return replace(row.sourceKey.empty() ? '#' + std::to_string(m_all + 1) : std::string(row.sourceKey), &row, hasRow);
}

Result<> Skips::forget(std::string_view sourceKey)
{
    return isEmpty() ? Result<>() : replace(sourceKey, nullptr, false);
}

Result<> Skips::settle(const QString& stage)
{
    const QString own = u"WHERE table_id = %1 AND is_staged = 1 AND verdict NOT NULL"_s.arg(m_tableId);
    TRY(m_database->execute(
        u"UPDATE _decant_skipped SET has_row = 1 %1 AND NOT has_row AND EXISTS (SELECT 1 FROM %2 WHERE _source_key = _decant_skipped.source_key)"_s
            .arg(own, stage)));
    m_outside -= m_database->changes();
    TRY_SET(Statement totals,
            m_database->prepare(
                "SELECT sum(verdict = 'ignored'), sum(has_row), sum(NOT has_row) FROM _decant_skipped " + own));
    return totals.forEach([&](const Statement& row) { m_own = {row.integer(0), row.integer(1), row.integer(2)}; });
}

Result<> Skips::commit() const
{
    const QString staged = u"table_id = %1 AND is_staged = 1"_s.arg(m_tableId);
    const QString replaced =
        m_keepsEarlier ? u"source_key IN (SELECT source_key FROM _decant_skipped WHERE %1)"_s.arg(staged) : u"1"_s;
    return m_database->execute(QStringList{
        u"DELETE FROM _decant_skipped WHERE table_id = %1 AND is_staged = 0 AND %2"_s.arg(QString::number(m_tableId),
                                                                                          replaced),
        u"DELETE FROM _decant_skipped WHERE %1 AND verdict IS NULL"_s.arg(staged),
        u"UPDATE _decant_skipped SET is_staged = 0, batch_id = %1 WHERE %2"_s.arg(QString::number(m_runId), staged)});
}

Result<std::vector<Reject>> Skips::rejects(qint64 most) const
{
    return m_rejected == 0 ? std::vector<Reject>() : rejectsIn(*m_database, current(), most);
}

Result<std::vector<Reject>> Skips::earlierRejects(const QString& afterKey, qint64 most) const
{
    return m_rejected == 0
               ? std::vector<Reject>()
               : rejectsIn(*m_database, current() + " AND is_staged = 0 AND source_key > " + sqlite::literal(afterKey),
                           most);
}

Result<std::vector<Reject>> readRejects(sqlite::Database& database, Id tableId, Id runId, qint64 most)
{
    return rejectsIn(
        database,
        u"_decant_skipped WHERE table_id = %1 AND is_staged = 0 AND %2 IN (0, batch_id)"_s.arg(tableId).arg(runId),
        most);
}

} // namespace decant
