// SPDX-License-Identifier: MIT
#include "core/store/Spellings.h"

#include "core/catalog/Indexes.h"

namespace decant {
namespace {

constexpr qsizetype mostPrefixes = 100;
constexpr qsizetype mostValues = 20'000;

/// The characters that fold as this one does.
QList<char32_t> casesOf(char32_t c)
{
    static const QMultiHash<char32_t, char32_t> byFolded = [] {
        QMultiHash<char32_t, char32_t> all;
        for (char32_t each = 0; each < 0x1f000; ++each)
            if (const char32_t folded = QChar::toCaseFolded(each); folded != each)
                all.insert(folded, each);
        return all;
    }();
    const char32_t folded = QChar::toCaseFolded(c);
    return byFolded.values(folded) << folded;
}

/// Exactly these bytes, NUL too.
QString textOf(const QByteArray& bytes)
{
    return u"CAST(x'%1' AS TEXT)"_s.arg(QString::fromLatin1(bytes.toHex()));
}

/// Those that some value starts with. Past `mostPrefixes` it stops.
Result<QByteArrayList> spellingsOf(const std::string& value, sqlite::Statement& firstFrom)
{
    QByteArrayList prefixes{QByteArray()};
    for (const char32_t c : toQString(value).toUcs4()) {
        const QList<char32_t> cases = casesOf(c);
        for (const QByteArray& prefix : std::exchange(prefixes, {})) {
            for (const char32_t each : cases) {
                const QByteArray longer = prefix + QStringView(QChar::fromUcs4(each)).toUtf8();
                firstFrom.restart({viewOf(longer)});
                TRY_SET(const bool isProbed, cases.size() > 1 ? firstFrom.step() : false);
                if (cases.size() == 1 || (isProbed && firstFrom.text(0).starts_with(viewOf(longer))))
                    prefixes << longer;
            }
        }
        if (prefixes.size() > mostPrefixes)
            break;
    }
    return prefixes;
}

} // namespace

Result<std::optional<QString>> bySpellings(sqlite::Database& database, const Table& table, const Condition& condition)
{
    using enum Operator;
    const Column* column = findNamed(table.columns, condition.field);
    if (!column || condition.type != FieldType::Text ||
        (condition.op != Equal && condition.op != In && condition.op != StartsWith))
        return std::nullopt;
    if (!indexLedBy(*column, table) && (!leadsKey(*column, table) || column->ignoresCase))
        return std::nullopt;

    const QString name = sqlite::quoted(column->name);
    TRY_SET(sqlite::Statement firstFrom, database.prepare(u"SELECT %1 FROM %2 WHERE %1 >= ? ORDER BY %1 LIMIT 1"_s.arg(
                                             name, sqlite::quoted(table.name))));
    QStringList terms;
    for (const std::string& value : condition.values) {
        TRY_SET(const QByteArrayList spellings, spellingsOf(value, firstFrom));
        if (value.empty() || spellings.size() > mostPrefixes || terms.size() > mostValues)
            return std::nullopt;
        // No UTF-8 has the byte 0xff. Without the hint, SQLite would rather scan than join many ranges.
        for (const QByteArray& each : spellings)
            terms << (condition.op == StartsWith
                          ? u"unlikely(%1 >= %2) AND unlikely(%1 < %3)"_s.arg(name, textOf(each), textOf(each + '\xff'))
                          : textOf(each));
    }
    if (condition.op != StartsWith || terms.isEmpty())
        return u"%1 IN (%2)"_s.arg(name, terms.join(", "));
    return u'(' + terms.join(" OR ") + u')';
}

} // namespace decant
