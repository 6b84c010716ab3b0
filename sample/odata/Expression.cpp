// SPDX-License-Identifier: MIT
#include "sample/odata/Expression.h"

#include "sample/Http.h"

#include <algorithm>
#include <map>
#include <regex>

namespace sample::odata {
namespace {

/// The value is what the pattern's groups hold, joined by colons.
const std::regex& literalPattern(Type type, bool v4)
{
    static const auto patterns = [] {
        const std::string guid = "([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})";
        const std::string date = R"(\d{4}-\d\d-\d\d)";
        const std::string time = R"(\d\d:\d\d:\d\d(?:\.\d{1,7})?)";
        const std::string decimal = R"((-?\d+(?:\.\d+)?))";
        const std::string real = R"((-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?))";
        const auto both = [](const std::string& inV2, const std::string& inV4) {
            return std::pair(std::regex(inV2), std::regex(inV4));
        };
        return std::map<Type, std::pair<std::regex, std::regex>>{
            {Type::Guid, both("guid'" + guid + "'", guid)},
            {Type::Boolean, both("(true|false)", "(true|false)")},
            {Type::Int32, both(R"((-?\d+))", R"((-?\d+))")},
            {Type::Int64, both(R"((-?\d+)[lL])", R"((-?\d+))")},
            {Type::Decimal, both(decimal + "[mM]", decimal)},
            {Type::Double, both(real + "[dD]", real)},
            {Type::Date, both("datetime'(" + date + 'T' + time + ")'", '(' + date + ')')},
            {Type::Timestamp, both("datetimeoffset'(" + date + 'T' + time + "Z)'", '(' + date + 'T' + time + "Z)")},
            {Type::Time, both(R"(time'PT(\d\d)H(\d\d)M(\d\d)S')", '(' + time + ')')},
            {Type::Binary, both("X'((?:[0-9A-Fa-f]{2})*)'", "binary'([-_=A-Za-z0-9]*)'")}};
    }();
    return v4 ? patterns.at(type).second : patterns.at(type).first;
}

class Parser {
public:
    Parser(std::string_view text, const Dataset& set, bool v4) : m_rest(text), m_set(set), m_v4(v4) {}

    Expression wholeFilter()
    {
        Expression expression = chain("or");
        requireEnd();
        return expression;
    }

    Expression wholeKey()
    {
        Expression key;
        for (size_t column = 0; column < m_set.keyLength; ++column) {
            if (m_set.keyLength > 1 && !take((column == 0 ? "" : ",") + m_set.properties[column].name + '='))
                throw Refusal{400, "Invalid key predicate"};
            key.operands.push_back({"eq", {}, column, literal(m_set.properties[column])});
        }
        requireEnd();
        return key;
    }

private:
    void requireEnd() const
    {
        if (!m_rest.empty())
            throw Refusal{400, "Invalid token at: " + std::string(m_rest)};
    }

    bool take(const std::string& text)
    {
        const bool found = m_rest.starts_with(text);
        m_rest.remove_prefix(found ? text.size() : 0);
        return found;
    }

    /// Up to a space, a bracket or a comma outside quotes.
    std::string word()
    {
        size_t end = 0;
        for (bool quoted = false; end < m_rest.size(); ++end) {
            quoted ^= m_rest[end] == '\'';
            if (!quoted && std::string_view(" (),").find(m_rest[end]) != std::string_view::npos)
                break;
        }
        std::string text(m_rest.substr(0, end));
        m_rest.remove_prefix(end);
        return text;
    }

    Expression chain(const std::string& op)
    {
        Expression group{op};
        do
            group.operands.push_back(op == "or" ? chain("and") : primary());
        while (take(' ' + op + ' '));
        return group.operands.size() == 1 ? group.operands.front() : group;
    }

    Expression primary()
    {
        if (take("(")) {
            Expression inner = chain("or");
            if (!take(")"))
                throw Refusal{400, "A bracket is not closed"};
            return inner;
        }
        for (const std::string function : {m_v4 ? "contains" : "substringof", "startswith", "endswith"})
            if (take(function + '('))
                return call(function);
        const size_t column = property();
        for (const std::string op : {"eq", "ne", "gt", "ge", "lt", "le"})
            if (take(' ' + op + ' '))
                return {op, {}, column, literal(m_set.properties[column])};
        throw Refusal{400, "An operator is missing at: " + std::string(m_rest)};
    }

    size_t property()
    {
        const std::string name = word();
        const std::optional<size_t> column = m_set.columnOf(name);
        if (!column || !m_set.properties[*column].filterable)
            throw Refusal{400, "Property " + name + " cannot be used in $filter"};
        return *column;
    }

    Expression call(const std::string& function)
    {
        const bool textComesFirst = function == "substringof";
        Expression test{textComesFirst ? "contains" : function};
        for (const bool isText : {textComesFirst, !textComesFirst}) {
            if (isText)
                test.literal = literal({});
            else
                test.column = property();
            if (!take(isText == textComesFirst ? "," : ")"))
                throw Refusal{400, "Invalid arguments of " + function};
        }
        if (!test.literal || m_set.properties[test.column].type != Type::String)
            throw Refusal{400, function + " takes strings"};
        return test;
    }

    Text literal(const Property& property)
    {
        const std::string text = word();
        if (text == "null")
            return std::nullopt;
        static const std::regex string("'((?:[^']|'')*)'");
        std::smatch match;
        if (!std::regex_match(text, match,
                              property.type == Type::String ? string : literalPattern(property.type, m_v4)))
            throw Refusal{400, "Invalid literal " + text + " for " + property.name};
        static const std::regex doubledQuote("''");
        std::string value = std::regex_replace(match.str(1), doubledQuote, "'");
        for (size_t group = 2; group < match.size(); ++group)
            value += ':' + match.str(group);
        return value;
    }

    std::string_view m_rest;
    const Dataset& m_set;
    bool m_v4;
};

} // namespace

Expression Expression::parse(std::string_view filter, const Dataset& set, bool v4)
{
    return Parser(filter, set, v4).wholeFilter();
}

Expression Expression::parseKey(std::string_view predicate, const Dataset& set, bool v4)
{
    return Parser(predicate, set, v4).wholeKey();
}

bool Expression::matches(const Dataset& set, size_t position) const
{
    const auto holds = [&](const Expression& operand) { return operand.matches(set, position); };
    if (op == "and")
        return std::ranges::all_of(operands, holds);
    if (op == "or")
        return std::ranges::any_of(operands, holds);

    const Text value = set.value(position, column);
    const int order = compare(set.properties[column].type, value, literal);
    if (op == "eq" || op == "ne")
        return (order == 0) == (op == "eq");
    if (!value || !literal)
        return false;
    if (op == "contains")
        return value->find(*literal) != std::string::npos;
    if (op.ends_with("with"))
        return op == "startswith" ? value->starts_with(*literal) : value->ends_with(*literal);
    return order == 0 ? op.back() == 'e' : (order > 0) == (op.front() == 'g');
}

std::pair<size_t, size_t> Expression::bounds(const Dataset& set, Row start) const
{
    const auto fixesNext = [&](const Expression& each) { return each.op == "eq" && each.column == start.size(); };
    while (op == "and" && start.size() < set.keyLength && std::ranges::any_of(operands, fixesNext))
        start.push_back(std::ranges::find_if(operands, fixesNext)->literal);
    std::pair<size_t, size_t> range(start.empty() ? 0 : set.seek(start, false),
                                    start.empty() ? set.size() : set.seek(start, true));
    if (op == "and" || op == "or") {
        if (op == "or")
            range = {set.size(), 0};
        for (const Expression& operand : operands) {
            const auto [from, end] = operand.bounds(set, start);
            if (op == "and")
                range = {std::max(range.first, from), std::min(range.second, end)};
            else if (from < end)
                range = {std::min(range.first, from), std::max(range.second, end)};
        }
    } else if (column == start.size() && column < set.keyLength && op != "ne" && op.size() == 2) {
        start.push_back(literal);
        if (op.front() != 'l')
            range.first = set.seek(start, op == "gt");
        if (op.front() != 'g')
            range.second = set.seek(start, op != "lt");
    }
    return range;
}

bool Expression::hasOrAcrossProperties() const
{
    return std::ranges::any_of(operands, [&](const Expression& operand) {
        return operand.hasOrAcrossProperties() ||
               (op == "or" && (!operand.operands.empty() || operand.column != operands.front().column));
    });
}

} // namespace sample::odata
