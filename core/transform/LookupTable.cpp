// SPDX-License-Identifier: MIT
#include "core/transform/LookupTable.h"

#include "core/base/Decimal.h"
#include "core/store/CoalesceKey.h"
#include "core/store/RowSink.h"
#include "core/transform/Convert.h"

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
    if (match != std::ranges::find_if(columns, &Column::isKey) || match->ignoresCase)
        lookup.m_indexedCopy = u"_decant_lookup_%1"_s.arg(++made);
    return lookup;
}

/// Only at the first value, so that a run without changes copies nothing.
Result<> LookupTable::prepare()
{
    const auto asSent = [](const Column& column) {
        return u"(SELECT e.value FROM json_each(_as_sent) e WHERE e.key = %1)"_s.arg(sqlite::literal(column.name));
    };
    const auto compared = [&](const QString& value) {
        return m_match.ignoresCase ? foldedKey(*m_database, value) : value;
    };
    QString rows =
        u"SELECT %1 AS sought, %2 AS sought_sent, %3 AS found, %4 AS found_sent, _hash IS NULL AS is_gone FROM main.%5"_s
            .arg(compared(quoted(m_match.name)), asSent(m_match), quoted(m_value.name), asSent(m_value), m_table);
    if (!m_indexedCopy.isEmpty()) {
        TRY(m_database->execute(QStringList{u"CREATE TEMP TABLE %1 AS %2"_s.arg(m_indexedCopy, rows),
                                            u"CREATE INDEX temp.%1_index ON %1 (sought)"_s.arg(m_indexedCopy)}));
        rows = "SELECT * FROM " + m_indexedCopy;
    }
    TRY_SET(m_select, m_database->prepare(u"SELECT DISTINCT * FROM (%1) WHERE sought = %2 ORDER BY is_gone"_s.arg(
                          rows, compared(u"?"_s))));
    return {};
}

/// A row that has vanished from its source counts only where no other matches.
Result<std::optional<LookupTable::Match>> LookupTable::ask(std::string_view text)
{
    if (!m_select)
        TRY(prepare());
    Arena arena;
    const std::optional<Decimal> number = m_match.type == FieldType::Decimal ? Decimal::parse(text) : std::nullopt;
    const Converted sought = convert(text, m_match.type, arena);
    m_select->restart({sought.fit == Converted::Fit::Exact || number ? sought.value : Value()});
    std::optional<Match> match;
    qint64 isGone = 0;
    TRY(m_select->forEach([&](const sqlite::Statement& row) {
        const std::string digits = number ? exactText(row.value(0), m_match.type, row.text(1)).value_or("") : "";
        if (const std::optional<Decimal> held = Decimal::parse(digits); held && held->compare(*number) != 0)
            return;
        const std::optional<std::string> found = exactText(row.value(2), m_value.type, row.text(3));
        if (!match) {
            match = {found};
            isGone = row.integer(4);
        }
        match->isAmbiguous |= found != match->text && row.integer(4) == isGone;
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
