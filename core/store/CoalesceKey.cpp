// SPDX-License-Identifier: MIT
#include "core/store/CoalesceKey.h"

#include "core/base/KeyText.h"
#include "core/query/Matcher.h"
#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::Database;
using sqlite::quoted;
using sqlite::Statement;

/// Fails when rows of `tables` that meet `condition` are alike in `terms`.
Result<> checkUnique(Database& database, const Table& table, const QStringList& terms, const QStringList& tables,
                     const QString& condition)
{
    QStringList names;
    for (const Column& column : table.columns)
        if (column.isKey)
            names << quoted(column.name);
    const QString columns = names.join(", ");
    QStringList parts;
    for (const QString& each : tables)
        parts << u"SELECT %1, _source_key FROM %2 WHERE _hash IS NOT NULL AND %3 AND NOT (%4)"_s.arg(
            columns, each, condition, schema::neverMatches(table));
    TRY_SET(
        Statement groups,
        database.prepare(u"SELECT min(_source_key), max(_source_key), count(*), %1 FROM (%2) GROUP BY %3 "
                         "HAVING count(*) > 1 LIMIT 3"_s.arg(columns, parts.join(" UNION ALL "), terms.join(", "))));
    QStringList examples;
    TRY(groups.forEach([&](const Statement& group) {
        QStringList values;
        for (int i = 0; i < names.size(); ++i)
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

} // namespace

QString foldedKey(Database& database, const QString& value)
{
    database.define("decant_fold_key", [folded = std::string()](std::span<const Value> arguments) mutable {
        const auto* text = std::get_if<std::string_view>(arguments.data());
        if (text)
            foldCase(*text, folded);
        return text ? Value(folded) : arguments[0];
    });
    return u"decant_fold_key(%1)"_s.arg(value);
}

Result<QStringList> comparedKeyTerms(Database& database, const Table& table, const QString& staged)
{
    QStringList terms;
    QStringList isWide;
    for (const Column& column : table.columns) {
        if (column.isKey)
            terms << (column.ignoresCase ? foldedKey(database, quoted(column.name)) : quoted(column.name));
        if (column.ignoresCase)
            isWide << u"length(%1) < length(CAST(%1 AS BLOB))"_s.arg(quoted(column.name));
    }
    TRY_SET(const qint64 anyWide,
            isWide.isEmpty() ? 0 : database.integer(u"SELECT 1 FROM %1 WHERE %2"_s.arg(staged, isWide.join(" OR "))));
    if (anyWide == 0)
        return schema::keyTerms(table);
    return terms;
}

Result<> enforceKey(Database& database, const Table& table, const QString& statement, const QStringList& tables)
{
    Result<> outcome = database.execute(statement);
    if (!outcome && database.brokeConstraint())
        TRY(checkUnique(database, table, schema::keyTerms(table), tables, u"1"_s));
    return outcome;
}

Result<> checkKeysBeyondIndex(Database& database, const Table& table, const QString& staged, const QString& whole)
{
    TRY_SET(const QStringList terms, comparedKeyTerms(database, table, staged));
    // The stored version of a rejected row may have no value for a new key.
    const QString isAccepted =
        u"_source_key NOT IN (SELECT source_key FROM _decant_skipped WHERE table_id = %1)"_s.arg(table.id);
    if (terms != schema::keyTerms(table))
        return checkUnique(database, table, terms, {whole}, isAccepted);
    // A unique index lets any number of rows share a key that has a NULL in it. By id, so that the search reads only
    // the index.
    const QString ids = u"SELECT _id FROM %1 WHERE "_s;
    const QString hasNull = terms.join(" IS NULL OR ") + " IS NULL";
    TRY_SET(const qint64 any, terms.isEmpty() ? 0 : database.integer(ids.arg(staged) + hasNull));
    return any == 0 ? Result<>()
                    : checkUnique(database, table, terms, {whole},
                                  u"_id IN (%1) AND %2"_s.arg(ids.arg(whole) + hasNull, isAccepted));
}

} // namespace decant
