// SPDX-License-Identifier: MIT
#include "core/store/LookupTable.h"

#include "core/store/RowSink.h"
#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::quoted;

constexpr size_t mostValuesKnown = 50'000;

} // namespace

Result<LookupTable> LookupTable::open(Copy& copy, const Column& column)
{
    const Lookup& wanted = column.conversions.lookup;
    TRY_SET(const std::optional<Applied> applied, copy.applied(wanted.tableId));
    if (!applied)
        return invalid(tr("The table that %1 looks values up in is gone.").arg(column.name));
    const std::vector<Column>& columns = applied->table.columns;
    const auto match = std::ranges::find(columns, wanted.matchColumnId, &Column::id);
    const auto value = std::ranges::find(columns, wanted.valueColumnId, &Column::id);
    if (applied->freshness.runId == 0 || match == columns.end() || value == columns.end())
        return fail(tr("%1 looks values up in %2, which has not been loaded with those columns yet.")
                        .arg(column.name, applied->table.name),
                    tr("Run %1 first.").arg(applied->table.name));
    LookupTable lookup;
    lookup.m_database = &copy.database();
    lookup.m_table = quoted(applied->table.name);
    lookup.m_match = *match;
    lookup.m_value = *value;
    static std::atomic_int made = 0;
    if (match != std::ranges::find_if(columns, &Column::isKey))
        lookup.m_indexedCopy = u"_decant_lookup_%1"_s.arg(++made);
    return lookup;
}

/// Only at the first value, so that a run without changes copies nothing.
Result<> LookupTable::prepare()
{
    const QString match = schema::keyTerm(m_match);
    QString rows = u"SELECT %1 AS found, _as_sent, _hash IS NULL AS is_gone, %2 AS sought FROM main.%3"_s.arg(
        quoted(m_value.name), match, m_table);
    if (!m_indexedCopy.isEmpty()) {
        const QString collation = m_match.ignoresCase ? u" COLLATE NOCASE"_s : QString();
        TRY(m_database->execute(
            QStringList{u"CREATE TEMP TABLE %1 AS %2"_s.arg(m_indexedCopy, rows),
                        u"CREATE INDEX temp.%1_index ON %1 (sought%2)"_s.arg(m_indexedCopy, collation)}));
        rows = u"SELECT found, _as_sent, is_gone, sought%2 AS sought FROM %1"_s.arg(m_indexedCopy, collation);
    }
    TRY_SET(
        m_select,
        m_database->prepare(
            u"SELECT DISTINCT found, (SELECT e.value FROM json_each(_as_sent) e WHERE e.key = %1), is_gone FROM (%2) WHERE sought = ? ORDER BY is_gone LIMIT 2"_s
                .arg(sqlite::literal(m_value.name), rows)));
    return {};
}

/// A row that has vanished from its source counts only where no other matches.
Result<std::optional<LookupTable::Match>> LookupTable::ask(std::string_view text)
{
    if (!m_select)
        TRY(prepare());
    m_select->restart({text});
    std::optional<Match> match;
    qint64 isGone = 0;
    TRY(m_select->forEach([&](const sqlite::Statement& row) {
        if (match) {
            match->isAmbiguous = row.integer(2) == isGone;
            return;
        }
        match = {exactText(row.value(0), m_value.type, row.text(1))};
        isGone = row.integer(2);
    }));
    return match;
}

Result<const LookupTable::Match*> LookupTable::find(std::string_view text)
{
    auto known = m_known.find(text);
    if (known == m_known.end()) {
        TRY_SET(std::optional<Match> match, ask(text));
        if (m_known.size() == mostValuesKnown)
            m_known.clear();
        known = m_known.emplace(text, std::move(match)).first;
    }
    return known->second ? &*known->second : nullptr;
}

} // namespace decant
