// SPDX-License-Identifier: MIT
#include "sample/servicenow/EncodedFilter.h"

#include "sample/Dice.h"

#include <algorithm>
#include <array>
#include <regex>
#include <utility>

namespace sample::servicenow {
namespace {

/// Those that start with another come before it.
constexpr std::array operators{"ISNOTEMPTY",
                               "ISEMPTY",
                               "ANYTHING",
                               "INSTANCEOF",
                               "NOT LIKE",
                               "LIKE",
                               "STARTSWITH",
                               "ENDSWITH",
                               "NOT IN",
                               "IN",
                               "BETWEEN",
                               "NSAMEAS",
                               "SAMEAS",
                               "GT_OR_EQUALS_FIELD",
                               "LT_OR_EQUALS_FIELD",
                               "GT_FIELD",
                               "LT_FIELD",
                               "!=",
                               "<=",
                               ">=",
                               "=",
                               "<",
                               ">"};

bool strip(std::string& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    text.erase(0, found ? prefix.size() : 0);
    return found;
}

bool ordered(const std::string& op, int order)
{
    if (op == "=" || op == "SAMEAS" || op == "!=" || op == "NSAMEAS")
        return (order == 0) == (op == "=" || op == "SAMEAS");
    const bool orEqual = op.ends_with('=') || op.find("OR_EQUALS") != std::string::npos;
    return order == 0 ? orEqual : (order > 0) == (op[0] == '>' || op[0] == 'G');
}

} // namespace

std::optional<Path> Path::parse(const Instance& instance, const Table& table, const std::string& name)
{
    Path path;
    const Table* owner = &table;
    for (const std::string& step : table.rows.columnOf(name) ? std::vector{name} : split(name, '.')) {
        const std::optional<size_t> index = owner ? owner->rows.columnOf(step) : std::nullopt;
        if (!index)
            return std::nullopt;
        path.m_steps.emplace_back(owner, *index);
        owner = instance.find(owner->rows.properties[*index].reference);
    }
    return path;
}

Text Path::value(size_t position) const
{
    Text found = m_steps[0].first->rows.value(position, m_steps[0].second);
    for (size_t step = 1; step < m_steps.size() && found; ++step) {
        const Dataset& rows = m_steps[step].first->rows;
        const size_t at = rows.seek({found}, false);
        found = at < rows.seek({found}, true) ? rows.value(at, m_steps[step].second) : std::nullopt;
    }
    return found;
}

Text Path::displayValue(const Instance& instance, size_t position) const
{
    Path longer = *this;
    if (const Table* target = instance.find(property().reference))
        longer.m_steps.emplace_back(target, target->rows.columnOf(target->displayField).value_or(0));
    return longer.value(position);
}

EncodedFilter::EncodedFilter(const Instance& instance, const Table& table, const std::string& text)
    : m_instance(instance), m_table(table)
{
    std::string piece;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '^')
            piece += text[i];
        else if (i + 1 < text.size() && text[i + 1] == '^')
            piece += text[i++];
        else
            add(std::exchange(piece, {}));
    }
    add(piece);
    if (m_groups.size() > 1)
        std::erase_if(m_groups, [](const Group& group) { return group.empty(); });
}

void EncodedFilter::add(std::string piece)
{
    if (piece.empty() || piece == "EQ")
        return;
    if (const bool falls = strip(piece, "ORDERBYDESC"); falls || strip(piece, "ORDERBY")) {
        if (const std::optional<Path> path = Path::parse(m_instance, m_table, piece))
            m_order.emplace_back(*path, falls);
        m_usesRanges = true;
        return;
    }
    if (strip(piece, "NQ"))
        m_groups.emplace_back();
    const bool isAlternative = strip(piece, "OR") && !m_groups.back().empty();
    const std::optional<Term> term = parseTerm(piece);
    m_hasInvalidTerm |= !term;
    if (!term)
        return;
    m_usesRanges |= term->op[0] == '<' || term->op[0] == '>';
    (isAlternative ? m_groups.back().back() : m_groups.back().emplace_back()).push_back(*term);
}

std::optional<EncodedFilter::Term> EncodedFilter::parseTerm(const std::string& piece) const
{
    const size_t nameEnd = std::min(piece.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_."), piece.size());
    const std::optional<Path> path = Path::parse(m_instance, m_table, piece.substr(0, nameEnd));
    std::string value = piece.substr(nameEnd);
    const auto* const op = std::ranges::find_if(operators, [&](const char* each) { return strip(value, each); });
    if (!path || op == operators.end())
        return std::nullopt;

    Term term{*path, *op, {value == "javascript:gs.getUserID()" ? m_instance.userId : value}};
    if (term.op.ends_with("IN") || term.op == "BETWEEN")
        term.values = split(value, term.op == "BETWEEN" ? '@' : ',');
    if (term.op.ends_with("SAMEAS") || term.op.ends_with("_FIELD")) {
        term.other = Path::parse(m_instance, m_table, value);
        return term.other ? std::optional(term) : std::nullopt;
    }
    if (m_instance.quirks.readsTimesInUserZone && path->property().internalType == "glide_date_time" &&
        value.size() == 19)
        term.values[0].replace(11, 2, padded((std::stoi(value.substr(11, 2)) + 23) % 24, 2));

    static const std::regex number(R"(-?\d+(\.\d+)?)");
    const bool needsNumbers =
        path->property().type == Type::Decimal && !term.op.ends_with("EMPTY") && term.op != "ANYTHING";
    const bool isMalformed =
        (term.op == "BETWEEN" && term.values.size() != 2) || (term.op.ends_with("LIKE") && value.empty()) ||
        (needsNumbers &&
         !std::ranges::all_of(term.values, [](const std::string& each) { return std::regex_match(each, number); }));
    return isMalformed ? std::nullopt : std::optional(term);
}

bool EncodedFilter::holds(const Term& term, size_t position) const
{
    const std::string& op = term.op;
    const bool isTextual = op.ends_with("LIKE") || op.ends_with("WITH");
    const Text value = isTextual ? term.path.displayValue(m_instance, position) : term.path.value(position);
    const Property& property = term.path.property();
    if (!value || op == "ANYTHING" || op.ends_with("EMPTY"))
        return op == "ANYTHING" || op == (value ? "ISNOTEMPTY" : "ISEMPTY") ||
               (op == "!=" && property.internalType == "boolean");

    const auto orderTo = [&](const Text& other) { return compare(property.type, value, other); };
    if (isTextual) {
        const std::string text = lowerCase(*value);
        const std::string part = lowerCase(term.values[0]);
        if (op.ends_with("LIKE"))
            return (text.find(part) != std::string::npos) == (op == "LIKE");
        return op == "STARTSWITH" ? text.starts_with(part) : text.ends_with(part);
    }
    if (op.ends_with("IN"))
        return std::ranges::any_of(term.values, [&](const std::string& each) { return orderTo(each) == 0; }) ==
               (op == "IN");
    if (op == "BETWEEN")
        return orderTo(term.values[0]) >= 0 && orderTo(term.values[1]) <= 0;
    if (op == "INSTANCEOF")
        return *value == term.values[0] ||
               (m_instance.find(*value) && m_instance.find(*value)->parent == term.values[0]);
    const Text other = term.other ? term.other->value(position) : term.values[0];
    return other && ordered(op, orderTo(other));
}

bool EncodedFilter::matches(size_t position) const
{
    return std::ranges::any_of(m_groups, [&](const Group& group) {
        return std::ranges::all_of(group, [&](const Clause& clause) {
            return std::ranges::any_of(clause, [&](const Term& term) { return holds(term, position); });
        });
    });
}

/// Where matching rows can lie, from what every group says about sys_id.
std::pair<size_t, size_t> EncodedFilter::bounds() const
{
    const Dataset& rows = m_table.rows;
    std::pair<size_t, size_t> all(rows.size(), 0);
    for (const Group& group : m_groups) {
        std::pair<size_t, size_t> own(0, rows.size());
        for (const Clause& clause : group) {
            const Term& term = clause.front();
            if (clause.size() == 1 && term.path.isId() && term.op == ">")
                own.first = std::max(own.first, rows.seek({term.values[0]}, true));
            if (clause.size() == 1 && term.path.isId() && term.op == "<=")
                own.second = std::min(own.second, rows.seek({term.values[0]}, true));
        }
        all = {std::min(all.first, own.first), std::max(all.second, own.second)};
    }
    return all;
}

std::vector<size_t> EncodedFilter::positions(size_t most) const
{
    std::vector<size_t> found;
    if (m_hasInvalidTerm && m_instance.quirks.invalidTermMatchesNothing)
        return found;
    const bool isInIdOrder = m_order.empty() || (m_order[0].first.isId() && !m_order[0].second);
    const auto [from, end] = bounds();
    for (size_t position = from; position < end && (found.size() < most || !isInIdOrder); ++position)
        if (matches(position))
            found.push_back(position);
    if (isInIdOrder)
        return found;
    std::ranges::stable_sort(found, [&](size_t a, size_t b) {
        for (const auto& [path, falls] : m_order)
            if (const int order = compare(path.property().type, path.value(a), path.value(b)); order != 0)
                return (order < 0) != falls;
        return false;
    });
    found.resize(std::min(found.size(), most));
    return found;
}

} // namespace sample::servicenow
