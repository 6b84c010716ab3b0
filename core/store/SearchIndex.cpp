// SPDX-License-Identifier: MIT
#include "core/store/SearchIndex.h"

#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::Database;

QString indexName(Id tableId)
{
    return u"_decant_search_%1"_s.arg(tableId);
}

Result<bool> exists(Database& database, Id tableId)
{
    TRY_SET(const qint64 found,
            database.integer("SELECT count(*) FROM sqlite_schema WHERE name = " + sqlite::literal(indexName(tableId))));
    return found > 0;
}

/// SQL for the words of a row.
QString wordsOf(Database& database, const Table& table)
{
    constexpr qsizetype mostArguments = 100;
    database.define("decant_words", [words = std::string()](std::span<const Value> arguments) mutable {
        words.clear();
        for (const Value& each : arguments)
            if (const auto* text = std::get_if<std::string_view>(&each))
                appendWords(words, *text);
        return Value(words);
    });
    QStringList columns;
    for (const Column& column : table.columns)
        if (column.type == FieldType::Text)
            columns << sqlite::quoted(column.name);
    QStringList calls{u"''"_s};
    for (qsizetype i = 0; i < columns.size(); i += mostArguments)
        calls << u"decant_words(%1)"_s.arg(columns.mid(i, mostArguments).join(", "));
    return calls.join(" || ");
}

/// As FTS5 takes it. A word has only letters and digits, so it cannot leave the quotes.
QString asked(const std::string& word)
{
    return u'"' + toQString(word.substr(1)) + u'"';
}

/// FTS5 gathers all rows of a prefix before it gives the first, so a common word is cheaper to test in the rows that
/// the others find.
Result<bool> isCommon(Database& database, const QString& index, const std::string& word)
{
    TRY_SET(const qint64 found,
            database.integer(u"SELECT 1 FROM %1 WHERE %1 MATCH '%2' LIMIT 1 OFFSET 2000"_s.arg(index, asked(word))));
    return found != 0;
}

} // namespace

Result<> followSearchIndex(Database& database, const Table& table)
{
    if (!table.hasSearchIndex)
        return dropSearchIndex(database, table.id);
    TRY_SET(const bool isThere, exists(database, table.id));
    if (isThere)
        return {};
    const QString index = indexName(table.id);
    QStringList statements{
        u"CREATE VIRTUAL TABLE %1 USING fts5(words, content='', tokenize='ascii', detail=none, columnsize=0)"_s.arg(
            index)};
    statements << schema::readOnlyTriggers(index + "_data", index);
    TRY(database.execute(statements));
    return addToSearchIndex(database, table, sqlite::quoted(table.name));
}

Result<> dropSearchIndex(Database& database, Id tableId)
{
    return database.execute("DROP TABLE IF EXISTS " + indexName(tableId));
}

Result<> addToSearchIndex(Database& database, const Table& table, const QString& rows)
{
    TRY_SET(const bool isThere, exists(database, table.id));
    if (!isThere)
        return {};
    return database.execute(u"INSERT INTO %1 (rowid, words) SELECT _id, %2 FROM %3 ORDER BY _id"_s.arg(
        indexName(table.id), wordsOf(database, table), rows));
}

Result<> removeFromSearchIndex(Database& database, const Table& table, const QString& rows)
{
    TRY_SET(const bool isThere, exists(database, table.id));
    if (!isThere)
        return {};
    return database.execute(u"INSERT INTO %1 (%1, rowid, words) SELECT 'delete', _id, %2 FROM %3 ORDER BY _id"_s.arg(
        indexName(table.id), wordsOf(database, table), rows));
}

Result<QString> searchCondition(Database& database, const Table& table, const Search& search)
{
    if (search.isEmpty())
        return u"1"_s;
    database.define("decant_finds", [search](std::span<const Value> arguments) {
        return Value(std::int64_t{search.finds(std::get<std::string_view>(arguments[0]))});
    });
    const QString inRow = u"decant_finds(%1)"_s.arg(wordsOf(database, table));
    if (!table.hasSearchIndex)
        return inRow;

    const QString index = indexName(table.id);
    QStringList rare;
    QStringList common;
    for (const std::string& word : search.words()) {
        TRY_SET(const bool isLeftToRows, isCommon(database, index, word));
        (isLeftToRows ? common : rare) << asked(word) + u'*';
    }
    const QString inIndex =
        u"_id IN (SELECT rowid FROM %1 WHERE %1 MATCH '%2')"_s.arg(index, (rare.isEmpty() ? common : rare).join(u' '));
    return rare.isEmpty() || common.isEmpty() ? inIndex : inIndex + " AND " + inRow;
}

} // namespace decant
