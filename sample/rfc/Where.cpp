// SPDX-License-Identifier: MIT
#include "sample/rfc/Where.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace sample::rfc {

namespace {

using odata::Expression;

size_t charactersIn(std::string_view text)
{
    return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80; });
}

Fault invalidOption(const std::string& why)
{
    return {"OPTION_NOT_VALID", why};
}

void addTokens(std::string_view line, std::deque<std::string>& tokens)
{
    if (charactersIn(line) > 72)
        throw invalidOption("A line has over 72 characters");
    for (size_t at = 0; (at = line.find_first_not_of(' ', at)) != std::string_view::npos;) {
        size_t end = at;
        for (bool isQuoted = false; isQuoted || (end < line.size() && line[end] != ' '); ++end) {
            if (end == line.size())
                throw invalidOption("A literal does not end in its line");
            isQuoted ^= line[end] == '\'';
        }
        tokens.emplace_back(line.substr(at, end - at));
        at = end;
    }
}

class Parser {
public:
    Parser(std::deque<std::string> tokens, const Dataset& set) : m_tokens(std::move(tokens)), m_set(set) {}

    Expression whole()
    {
        Expression all = m_tokens.empty() ? Expression() : chain("OR");
        if (!m_tokens.empty())
            throw invalidOption("Unexpected " + m_tokens.front());
        return all;
    }

private:
    std::string next()
    {
        if (m_tokens.empty())
            throw invalidOption("The condition ends too early");
        std::string token = std::move(m_tokens.front());
        m_tokens.pop_front();
        return token;
    }

    bool take(const std::string& token) { return !m_tokens.empty() && m_tokens.front() == token && !next().empty(); }

    Expression chain(const std::string& word)
    {
        Expression all{lowerCase(word)};
        for (bool goesOn = true; goesOn; goesOn = take(word))
            all.operands.push_back(word == "OR" ? chain("AND") : term());
        return all.operands.size() == 1 ? std::move(all.operands.front()) : std::move(all);
    }

    std::string literal()
    {
        const std::string token = next();
        if (token.size() < 3 || !token.starts_with('\'') || !token.ends_with('\''))
            throw invalidOption("A literal is needed at " + token);
        std::string text;
        for (size_t i = 1; i + 1 < token.size(); i += token[i] == '\'' ? 2 : 1)
            text += token[i];
        return text.substr(0, text.find_last_not_of(' ') + 1);
    }

    Expression term()
    {
        if (take("(")) {
            Expression inner = chain("OR");
            if (!take(")"))
                throw invalidOption("A bracket is not closed");
            return inner;
        }
        static const Members operators{{"=", "eq"}, {"<>", "ne"}, {"<", "lt"},     {"<=", "le"},
                                       {">", "gt"}, {">=", "ge"}, {"LIKE", "like"}};
        const std::string name = next();
        const std::optional<size_t> column = m_set.columnOf(name);
        const auto op = operators.find(next());
        if (!column || op == operators.end())
            throw invalidOption("No such field or operator at " + name);
        const std::string value = literal();
        if (op->first == "LIKE")
            return like(*column, value);
        const Property& property = m_set.properties[*column];
        if (property.type == Type::String &&
            std::cmp_greater(charactersIn(value), property.length * (property.internalType == "RAW" ? 2 : 1)))
            throw Fault{"", "SAPSQL_DATA_LOSS: the literal for " + name + " is too long"};
        return {op->second, {}, *column, value};
    }

    static Expression like(size_t column, const std::string& pattern)
    {
        const bool isOpenAtStart = pattern.starts_with('%');
        const bool isOpenAtEnd = pattern.ends_with('%');
        const std::string anchored = isOpenAtEnd ? "startswith" : "endswith";
        return {
            isOpenAtStart && isOpenAtEnd ? "contains" : anchored,
            {},
            column,
            pattern.substr(isOpenAtStart ? 1 : 0, pattern.size() - (isOpenAtStart ? 1 : 0) - (isOpenAtEnd ? 1 : 0))};
    }

    std::deque<std::string> m_tokens;
    const Dataset& m_set;
};

} // namespace

Expression parseOptions(const std::vector<Members>& lines, const Dataset& set)
{
    std::deque<std::string> tokens;
    for (const Members& line : lines)
        addTokens(line.at("TEXT"), tokens);
    return Parser(std::move(tokens), set).whole();
}

} // namespace sample::rfc
