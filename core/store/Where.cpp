// SPDX-License-Identifier: MIT
#include "core/store/Where.h"

#include "core/store/RowSink.h"
#include "core/store/Spellings.h"

namespace decant {
namespace {

using sqlite::quoted;
using enum Operator;

QString literal(const std::string& text)
{
    return sqlite::literal(QString::fromStdString(text));
}

/// NOCASE folds ASCII only. That is enough unless the text has other letters, or those that others fold to: the Kelvin
/// sign folds to k, and the long s to s.
bool foldsAsAscii(const std::string& text)
{
    return std::ranges::all_of(text,
                               [](unsigned char c) { return c >= ' ' && c < 0x80 && !u"kKsS"_s.contains(QChar(c)); });
}

std::optional<QString> textEquals(const Condition& condition, const QString& column)
{
    if (condition.op != Equal || !foldsAsAscii(condition.values[0]))
        return std::nullopt;
    // Every spelling lies between these two, which lets an index find them.
    const QString text = literal(condition.values[0]);
    return u"(%1 BETWEEN %2 AND %3 AND %1 = %4 COLLATE NOCASE)"_s.arg(column, text.toUpper(), text.toLower(), text);
}

std::optional<QString> inPlainSql(const Condition& condition)
{
    const QString column = quoted(condition.field);
    if (condition.op == Empty)
        return u"(%1 IS NULL OR %1 IN ('', x''))"_s.arg(column);
    if (condition.op == NotEmpty)
        return u"ifnull(%1, '') NOT IN ('', x'')"_s.arg(column);
    const FieldType type = condition.type;
    if (type == FieldType::Text)
        return textEquals(condition, column);
    if (type == FieldType::Boolean && condition.op == Equal)
        return column + (condition.values[0] == "true" || condition.values[0] == "1" ? u" = 1"_s : u" = 0"_s);
    // The others may have more digits than their column holds.
    if (type != FieldType::Integer && type != FieldType::Date && type != FieldType::DateTime && type != FieldType::Time)
        return std::nullopt;

    QStringList values;
    for (const std::string& value : condition.values)
        values << (type == FieldType::Integer ? QString::fromStdString(value) : literal(value));
    if (condition.op <= GreaterOrEqual)
        return column + QStringList{" = ", " <> ", " < ", " <= ", " > ", " >= "}[static_cast<int>(condition.op)] +
               values[0];
    if (condition.op == Between || condition.op == Within)
        return u"(%1 >= %2 AND %1 %3 %4)"_s.arg(column, values[0], condition.op == Within ? u"<"_s : u"<="_s,
                                                values[1]);
    if (condition.op == In || condition.op == NotIn)
        return u"%1 %2 (%3)"_s.arg(column, condition.op == In ? u"IN"_s : u"NOT IN"_s, values.join(u','));
    return std::nullopt;
}

bool isBounded(const Condition& condition)
{
    return condition.op != NotEqual && condition.op <= In;
}

/// For an index: bounds just around the numbers that a Matcher may accept, whose digits a double may not hold.
QString roughBounds(const Condition& condition)
{
    if (!isNumber(condition.type) || !isBounded(condition) || condition.values.empty())
        return {};
    std::vector<double> numbers;
    numbers.reserve(condition.values.size());
    for (const std::string& value : condition.values)
        numbers.push_back(QByteArray::fromStdString(value).toDouble());
    const auto bound = [&](const char* relation, double number, double side) {
        const double widened = number + side * (std::abs(number) * 1e-12 + 1e-300);
        return std::isfinite(widened) ? u"%1 %2 %3 AND "_s.arg(quoted(condition.field), QLatin1String(relation),
                                                               QString::number(widened, 'g', 17))
                                      : QString();
    };
    const bool isBelow = condition.op == Less || condition.op == LessOrEqual;
    const bool isAbove = condition.op == Greater || condition.op == GreaterOrEqual;
    return (isBelow ? QString() : bound(">=", std::ranges::min(numbers), -1)) +
           (isAbove ? QString() : bound("<=", std::ranges::max(numbers), 1));
}

} // namespace

Where::Where(sqlite::Database& database, const Query& query, const Table* stored)
    : m_database(database), m_stored(stored), m_sql(print(query))
{
    database.define("decant_matches",
                    [this](std::span<const Value> arguments) { return Value(std::int64_t{matches(arguments)}); });
    database.define("decant_fold", [this](std::span<const Value> arguments) {
        const auto* text = std::get_if<std::string_view>(arguments.data());
        if (text)
            foldCase(*text, m_folded);
        return text ? Value(m_folded) : arguments[0];
    });
}

bool Where::canUseIndex(const Condition& condition)
{
    if (condition.type == FieldType::Text)
        return condition.op == Equal || condition.op == In || condition.op == StartsWith || condition.op == Empty;
    return condition.type != FieldType::Json && (isBounded(condition) || condition.op == Empty);
}

QString Where::folded(const QString& column)
{
    return u"decant_fold(%1)"_s.arg(column);
}

QString Where::print(const Query& query)
{
    if (query.kind == Query::Kind::Condition) {
        // What fails here fails the statement too.
        if (const auto spelled =
                m_stored ? bySpellings(m_database, *m_stored, query.condition).value_or(std::nullopt) : std::nullopt)
            return *spelled;
        const std::optional<QString> plain = inPlainSql(query.condition);
        // An untyped field is compared as a number, but stored as text.
        const Column* column = m_stored ? findNamed(m_stored->columns, query.condition.field) : nullptr;
        const QString bounds = column && isNumber(column->type) ? roughBounds(query.condition) : QString();
        return plain ? *plain : u'(' + bounds + callMatcher(query.condition) + u')';
    }
    QStringList terms;
    for (const Query& term : query.terms)
        terms << print(term);
    return terms.isEmpty() ? u"1"_s : u'(' + terms.join(query.kind == Query::Kind::All ? u" AND " : u" OR ") + u')';
}

QString Where::callMatcher(const Condition& condition)
{
    m_matchers.emplace_back(condition, Matcher(condition));
    return u"decant_matches(%1, %2, %3, %4)"_s.arg(QString::number(m_matchers.size() - 1), quoted(condition.field),
                                                   condition.otherField.isEmpty() ? u"NULL"_s
                                                                                  : quoted(condition.otherField),
                                                   isNumber(condition.type) ? u"_as_sent"_s : u"NULL"_s);
}

bool Where::matches(std::span<const Value> arguments)
{
    auto& [condition, matcher] = m_matchers.at(std::get<std::int64_t>(arguments[0]));
    if (const auto* text = std::get_if<std::string_view>(&arguments[1]); text && condition.otherField.isEmpty())
        return matcher.holds(*text);
    // As decimals, so that digits which only _as_sent holds count too.
    const std::array columns{Column{.name = condition.field, .type = FieldType::Decimal},
                             Column{.name = condition.otherField, .type = FieldType::Decimal}};
    const ShownRow row(columns, arguments.subspan(1, 2), arguments[3]);
    return matcher.holds(row.text(0).value_or(""), row.text(1).value_or(""));
}

} // namespace decant
