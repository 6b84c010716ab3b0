// SPDX-License-Identifier: MIT
#include "sample/odata/Changes.h"

#include "sample/Dice.h"
#include "sample/odata/Expression.h"
#include "sample/odata/Wire.h"

#include <algorithm>

namespace sample::odata {
namespace {

constexpr size_t tokenDigits = 10;

/// A token is the length of the set's change log. A next link holds the token to come, and where to go on: behind a key
/// in a first load, and at a place in the log otherwise.
class ChangesQuery {
public:
    ChangesQuery(const Request& request, const Dataset& set, bool v4, const Quirks& quirks)
        : m_request(request),
          m_set(set),
          m_v4(v4),
          m_quirks(quirks),
          m_skip(split(request.has("$skiptoken") ? request.option("$skiptoken") : std::to_string(set.changes.size()),
                       '\n')),
          m_until(parseCount(m_skip.front(), "$skiptoken"))
    {
        if (request.has("$filter"))
            m_filter = Expression::parse(request.option("$filter"), set, v4);
        const std::vector<std::string> selected = split(request.option("$select"), ',');
        for (size_t i = 0; i < set.properties.size(); ++i)
            if (!request.has("$select") || std::ranges::count(selected, set.properties[i].name) > 0)
                m_columns.push_back(i);
    }

    Reply answer()
    {
        std::string token = m_request.option(tokenOption());
        std::erase(token, '\'');
        const std::optional<std::string> next =
            token.empty() ? addAllRows() : addChanges(parseCount(token, "the token"));
        std::string link =
            next ? linkWith("$skiptoken", m_skip.front() + '\n' + *next)
                 : linkWith(tokenOption(), m_v4 ? m_skip.front() : '\'' + padded(m_until, tokenDigits) + '\'');
        std::string name = next ? "@odata.nextLink" : "@odata.deltaLink";
        if (!m_v4)
            name = next || m_quirks.odpToken == Quirks::OdpToken::NextLink ? "__next" : "__delta";
        link = !m_v4 && !next && m_quirks.odpToken == Quirks::OdpToken::Listed
                   ? ""
                   : ",\"" + name + "\":" + jsonString(link);
        m_reply.body =
            (m_v4 ? "{\"value\":[" : R"({"d":{"results":[)") + m_reply.body + ']' + link + (m_v4 ? "}" : "}}");
        m_reply.headers.emplace("Preference-Applied", "odata.track-changes");
        return m_reply;
    }

private:
    std::string tokenOption() const { return m_v4 ? "$deltatoken" : "!deltatoken"; }
    bool isFull() const { return m_entries >= (m_quirks.pageCap > 0 ? m_quirks.pageCap : 1000); }

    std::string linkWith(const std::string& option, const std::string& value) const
    {
        std::string link = m_set.name + '?';
        for (const auto& [name, each] : m_request.options)
            if (name != option && name != "$skiptoken")
                link += name + '=' + percentEncoded(each) + '&';
        return link + option + '=' + percentEncoded(value);
    }

    void add(std::string json, const std::string& mode = {}, int counter = 1)
    {
        if (!m_v4)
            json.insert(json.size() - 1,
                        R"(,"ODQ_CHANGEMODE":")" + mode + R"(","ODQ_ENTITYCNTR":")" + std::to_string(counter) + '"');
        m_reply.body += (m_entries++ == 0 ? "" : ",") + json;
        m_reply.values += m_columns.size();
    }

    std::optional<std::string> addAllRows()
    {
        size_t position = m_skip.size() > 1 ? m_set.seek(Row(m_skip.begin() + 1, m_skip.end()), true) : 0;
        for (; position < m_set.size() && !isFull(); ++position)
            if (m_filter.matches(m_set, position))
                add(rowJson(m_set, position, m_columns, m_v4));
        if (position == m_set.size())
            return std::nullopt;
        std::string key;
        for (size_t column = 0; column < m_set.keyLength; ++column)
            key += (column == 0 ? "" : "\n") + m_set.value(position - 1, column).value_or("");
        return key;
    }

    std::optional<std::string> addChanges(size_t token)
    {
        if (token < m_quirks.oldestToken)
            throw Refusal{m_v4 ? 410 : 400, "The delta token has expired"};
        size_t place = m_skip.size() > 1 ? parseCount(m_skip[1], "$skiptoken") : token;
        for (; place < m_until && !isFull(); ++place)
            addChange(m_set.changes.at(place));
        return place < m_until ? std::optional(std::to_string(place)) : std::nullopt;
    }

    /// The row as it is now, whatever the change was.
    void addChange(const Row& before)
    {
        Dataset old;
        old.name = m_set.name;
        old.properties = m_set.properties;
        old.put(before);
        const size_t position = m_set.seek(before, false);
        const bool exists = position < m_set.seek(before, true) && m_filter.matches(m_set, position);
        if (!m_v4) {
            add(rowJson(old, 0, m_columns, false), exists ? "U" : "D", -1);
            if (exists)
                add(rowJson(m_set, position, m_columns, false), "U");
        } else if (!exists) {
            add((m_quirks.isV401 ? R"({"@removed":{"reason":"deleted"},"@id":)"
                                 : R"({"@odata.context":"#)" + m_set.name + R"(/$deletedEntity","id":)") +
                idOf(before) + '}');
        } else if (m_quirks.isV401) {
            add("{\"@id\":" + idOf(before) + ',' + rowJson(m_set, position, {m_columns.back()}, true).substr(1));
        } else {
            add(rowJson(m_set, position, m_columns, true));
        }
    }

    std::string idOf(const Row& row) const
    {
        std::string predicate;
        for (size_t column = 0; column < m_set.keyLength; ++column) {
            const Property& property = m_set.properties[column];
            const std::string quote = property.type == Type::String ? "'" : "";
            predicate.append(column == 0 ? "" : ",")
                .append(m_set.keyLength > 1 ? property.name + '=' : "")
                .append(quote);
            for (const char c : row[column].value_or(""))
                predicate += percentEncoded(std::string(c == '\'' ? 2 : 1, c));
            predicate += quote;
        }
        return jsonString(m_set.name + '(' + predicate + ')');
    }

    const Request& m_request;
    const Dataset& m_set;
    bool m_v4;
    const Quirks& m_quirks;
    std::vector<std::string> m_skip;
    size_t m_until;
    Expression m_filter;
    std::vector<size_t> m_columns;
    Reply m_reply;
    size_t m_entries = 0;
};

} // namespace

bool asksForChanges(const Request& request, const Dataset& set, const Quirks& quirks)
{
    return set.tracksChanges && !quirks.ignoresTrackChanges &&
           request.header("prefer").find("odata.track-changes") != std::string::npos;
}

Reply answerChanges(const Request& request, const Dataset& set, bool v4, const Quirks& quirks)
{
    return ChangesQuery(request, set, v4, quirks).answer();
}

Reply listDeltaTokens(const Dataset& set)
{
    return {200, R"({"d":{"results":[{"DeltaToken":")" + padded(set.changes.size(), tokenDigits) + "\"}]}}"};
}

} // namespace sample::odata
