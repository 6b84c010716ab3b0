// SPDX-License-Identifier: MIT
#include "core/query/Matcher.h"

#include "core/base/Temporal.h"

namespace decant {
namespace {

using enum Operator;

bool relates(Operator relation, std::strong_ordering order)
{
    const std::array outcomes{std::is_eq(order),   std::is_neq(order), std::is_lt(order),
                              std::is_lteq(order), std::is_gt(order),  std::is_gteq(order)};
    return outcomes.at(static_cast<size_t>(relation));
}

int partOf(const QDateTime& local, Unit unit)
{
    const QDate date = local.date();
    return std::array{local.time().minute(), local.time().hour(),    date.dayOfWeek() % 7, date.weekNumber(),
                      date.month(),          (date.month() + 2) / 3, date.year()}
        .at(static_cast<size_t>(unit));
}

std::string normalNumber(std::string_view value, FieldType type)
{
    // As a real, a number is what a double makes of it. Infinity is beyond every double.
    if (value.ends_with("INF"))
        return value.starts_with('-') ? "-1e999" : "1e999";
    const std::optional<Decimal> number = Decimal::parse(value);
    if (!number || !number->toDouble())
        return {};
    return type == FieldType::Real ? plainText(*number->toDouble()) : number->plain();
}

} // namespace

void foldCase(std::string_view text, std::string& folded)
{
    if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
        folded = toQString(text).toCaseFolded().toStdString();
        return;
    }
    folded = text;
    for (char& c : folded)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

Matcher::Matcher(const Condition& condition) : m_condition(condition)
{
    for (const std::string& value : condition.values)
        normalize(value, m_operands.emplace_back());
    if (condition.op == In || condition.op == NotIn)
        std::ranges::sort(m_operands);
}

bool Matcher::normalize(std::string_view value, std::string& normal)
{
    const FieldType type = m_condition.type;
    normal.clear();
    if (isNumber(type)) {
        normal = normalNumber(value, type);
    } else if (type == FieldType::Date || type == FieldType::DateTime || type == FieldType::Time) {
        m_arena.clear();
        if (const std::optional<Moment> moment = type == FieldType::Time ? parseTime(value) : parseDateTime(value))
            normal = type == FieldType::Date ? formatDate(*moment, m_arena) : formatDateTime(*moment, m_arena);
    } else if (type == FieldType::Boolean) {
        if (value == "true" || value == "1" || value == "false" || value == "0")
            normal = value == "true" || value == "1" ? "1" : "0";
    } else {
        foldCase(value, normal);
    }
    return !normal.empty();
}

std::strong_ordering Matcher::compare(std::string_view a, std::string_view b) const
{
    return isNumber(m_condition.type) ? Decimal::parse(a)->compare(*Decimal::parse(b)) : a <=> b;
}

/// A date without a time is that day in the calendar's zone.
QDateTime Matcher::instantOf(std::string_view value) const
{
    const std::optional<Moment> moment = parseDateTime(value);
    if (!moment)
        return {};
    const QDateTime utc = QDateTime::fromSecsSinceEpoch(moment->seconds.count(), Qt::UTC);
    const QTimeZone& zone = m_condition.calendar.zone;
    return value.size() <= std::string_view("2026-12-31").size() ? utc.date().startOfDay(zone) : utc.toTimeZone(zone);
}

bool Matcher::holdsForDates(std::string_view other) const
{
    const Condition& c = m_condition;
    const QDateTime own = instantOf(m_value);
    if (c.op == DatePart)
        return relates(c.relation, partOf(own, *c.unit) <=> c.amount);
    const QDateTime theirs = instantOf(other);
    if (!theirs.isValid())
        return false;
    if (c.op == CompareFields)
        return relates(c.relation, c.calendar.startOf(own, *c.unit).toSecsSinceEpoch() <=>
                                       c.calendar.startOf(theirs, *c.unit).toSecsSinceEpoch());

    const int side = c.relation == Less ? -1 : 1;
    const qint64 distance = side * theirs.secsTo(own);
    const qint64 limit = side * theirs.secsTo(c.calendar.shifted(theirs, *c.unit, side * c.amount));
    return c.op == MoreThan ? distance > limit : distance >= 0 && distance < limit;
}

bool Matcher::holds(std::string_view value, std::string_view other)
{
    const Operator op = m_condition.op;
    if (!normalize(value, m_value) || op == Empty || op == NotEmpty)
        return m_value.empty() == (op == Empty) && (op == Empty || op == NotEmpty);
    if (m_condition.unit)
        return holdsForDates(other);
    switch (op) {
    case Between:
    case Within:
        return std::is_gteq(compare(m_value, m_operands[0])) &&
               relates(op == Within ? Less : LessOrEqual, compare(m_value, m_operands[1]));
    case In:
    case NotIn:
        return std::ranges::binary_search(m_operands, m_value) == (op == In);
    case Contains:
    case Lacks:
        return (m_value.find(m_operands[0]) != std::string::npos) == (op == Contains);
    case StartsWith:
        return m_value.starts_with(m_operands[0]);
    case EndsWith:
        return m_value.ends_with(m_operands[0]);
    case CompareFields:
        return normalize(other, m_other) && relates(m_condition.relation, compare(m_value, m_other));
    default:
        return relates(op, compare(m_value, m_operands.at(0)));
    }
}

RowFilter::RowFilter(const Query& query, const QStringList& fields) : m_kind(query.kind)
{
    for (const Query& term : query.terms)
        m_terms.emplace_back(term, fields);
    if (m_kind != Query::Kind::Condition)
        return;
    m_matcher.emplace(query.condition);
    m_cell = fields.indexOf(query.condition.field);
    m_otherCell = fields.indexOf(query.condition.otherField);
}

bool RowFilter::holds(std::span<const Cell> row)
{
    if (m_matcher)
        return m_matcher->holds(row[m_cell].text(), m_otherCell < 0 ? std::string_view() : row[m_otherCell].text());
    const auto termHolds = [&](RowFilter& term) { return term.holds(row); };
    return m_kind == Query::Kind::All ? std::ranges::all_of(m_terms, termHolds)
                                      : std::ranges::any_of(m_terms, termHolds);
}

} // namespace decant
