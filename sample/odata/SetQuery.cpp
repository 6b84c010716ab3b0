// SPDX-License-Identifier: MIT
#include "sample/odata/SetQuery.h"

#include "sample/odata/Expression.h"
#include "sample/odata/Wire.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

namespace sample::odata {
namespace {

constexpr size_t unlimited = std::numeric_limits<size_t>::max();
constexpr std::string_view tokenMark = "+/= &%";

class SetQuery {
public:
    SetQuery(Request request, const Dataset& set, bool v4, const Quirks& quirks)
        : m_request(std::move(request)), m_set(set), m_v4(v4), m_quirks(quirks)
    {
        readToken();
        checkOptions();
        if (m_request.has("$filter") && !quirks.ignoresFilter)
            m_filter = Expression::parse(m_request.option("$filter"), set, v4);
        if (quirks.refusesOrAcrossProperties && m_filter.hasOrAcrossProperties())
            throw Refusal{400, "Left and right of 'or' must name one property"};
        readSelect();
        readOrder();
    }

    Reply count() const
    {
        if (m_quirks.refusesCountPath || !m_set.countable)
            throw Refusal{501, "$count is not implemented"};
        return {200, countText(), "text/plain"};
    }

    Reply row(const std::string& predicate)
    {
        if (m_quirks.refusesRowAddress)
            throw Refusal{501, "Method GET_ENTITY is not implemented"};
        m_filter = Expression::parseKey(predicate, m_set, m_v4);
        const std::vector<size_t> found = positions(0, 1);
        if (found.empty())
            throw Refusal{404, "Resource not found"};
        const std::string json = rowJson(m_set, found.front(), m_columns, m_v4);
        return {200, m_v4 ? json : "{\"d\":" + json + '}'};
    }

    Reply page() const
    {
        const size_t skip = number("$skip", m_quirks.ignoresSkip, 0);
        const size_t top = number("$top", m_quirks.ignoresTop, unlimited);
        const size_t sent = m_sent.value_or(0);
        const size_t room = m_quirks.emptyFirstPage && !m_sent ? 0 : pageSize();
        const size_t left = top - std::min(top, sent);
        std::vector<size_t> rows = sortedPositions(skip + sent, room < left ? room + 1 : left);
        const bool hasMore = rows.size() > room && m_quirks.links != Quirks::Links::None;
        rows.resize(std::min(rows.size(), room));

        Reply reply{.values = rows.size() * m_columns.size()};
        std::string& json = reply.body;
        json = m_v4 ? R"({"@odata.context":"$metadata#)" + m_set.name + "\"," : R"({"d":{)";
        if (m_set.countable && (m_request.option("$count") == "true" || m_request.has("$inlinecount")))
            json += m_v4 ? "\"@odata.count\":" + countText() + ',' : "\"__count\":" + jsonString(countText()) + ',';
        json += m_v4 ? "\"value\":[" : "\"results\":[";
        appendRows(json, rows);
        json += ']';
        if (hasMore)
            json += (m_v4 ? ",\"@odata.nextLink\":" : ",\"__next\":") + jsonString(link(sent + rows.size()));
        json += m_v4 ? "}" : "}}";
        return reply;
    }

private:
    /// A token is an offset, as it is on many real servers. One that stands alone carries the options too.
    void readToken()
    {
        if (!m_request.has("$skiptoken"))
            return;
        const std::vector<std::string> parts = split(m_request.option("$skiptoken"), '\n');
        if (!parts[0].starts_with(tokenMark))
            throw Refusal{400, "The $skiptoken was changed on its way"};
        m_sent = parseCount(parts[0].substr(tokenMark.size()), "$skiptoken");
        m_request.options.erase("$skiptoken");
        for (size_t i = 1; i + 1 < parts.size(); i += 2)
            if (!m_request.options.emplace(parts[i], parts[i + 1]).second)
                throw Refusal{400, "A next link takes no further options"};
    }

    std::string link(size_t sent) const
    {
        using enum Quirks::Links;
        std::string token = std::string(tokenMark) + std::to_string(sent);
        std::string query;
        for (const auto& [name, value] : m_request.options) {
            if (m_quirks.links != TokenOnly)
                query += name + '=' + percentEncoded(value) + '&';
            else if (name.starts_with('$'))
                token.append(1, '\n').append(name).append(1, '\n').append(value);
        }
        query = '?' + query + "$skiptoken=" + percentEncoded(token);
        if (m_quirks.links == WrongOrigin)
            return "http://backend.invalid:8000" + m_request.path + query;
        if (m_quirks.links == WrongPrefix)
            return "/internal/" + m_set.name + query;
        return (m_quirks.links == RootRelative ? m_request.path : m_set.name) + query;
    }

    void checkOptions() const
    {
        const std::set<std::string> known{
            "$select", "$filter", "$orderby", "$top", "$skip", "$format", m_v4 ? "$count" : "$inlinecount"};
        for (const auto& [name, value] : m_request.options)
            if (name.starts_with('$') && !known.contains(name))
                throw Refusal{400, "Invalid system query option " + name};
        if ((m_request.has("$top") && !m_set.pageable) ||
            (m_request.has("$skip") && !(m_set.pageable && m_set.skippable)))
            throw Refusal{400, "This set cannot be paged"};
    }

    size_t column(const std::string& name) const
    {
        if (const std::optional<size_t> found = m_set.columnOf(name))
            return *found;
        throw Refusal{400, "Property " + name + " not found in type " + m_set.name};
    }

    void readSelect()
    {
        std::set<size_t> columns;
        for (size_t i = 0; i < m_set.properties.size() && !m_request.has("$select"); ++i)
            columns.insert(i);
        if (m_request.has("$select"))
            for (const std::string& name : split(m_request.option("$select"), ','))
                columns.insert(column(name));
        m_columns.assign(columns.begin(), columns.end());
    }

    void readOrder()
    {
        m_falling = m_quirks.ignoresOrderBy;
        if (!m_request.has("$orderby") || m_quirks.ignoresOrderBy)
            return;
        const std::vector<std::string> terms = split(m_request.option("$orderby"), ',');
        m_falling = terms.front().ends_with(" desc");
        for (size_t i = 0; i < terms.size(); ++i) {
            const size_t sorted = column(split(terms[i], ' ').front());
            const bool falls = terms[i].ends_with(" desc");
            if (m_quirks.refusesOrderBy || !m_set.properties[sorted].sortable ||
                terms[i] != m_set.properties[sorted].name + (falls ? " desc" : ""))
                throw Refusal{400, "Cannot sort by " + terms[i]};
            m_order.emplace_back(sorted, falls);
            m_isInKeyOrder = m_isInKeyOrder && sorted == i && i < m_set.keyLength && falls == m_falling;
        }
    }

    std::vector<size_t> sortedPositions(size_t skip, size_t most) const
    {
        if (m_isInKeyOrder)
            return positions(skip, most);
        std::vector<size_t> all = positions(0, unlimited);
        std::ranges::stable_sort(all, [this](size_t a, size_t b) {
            for (const auto& [sorted, falls] : m_order)
                if (const int order =
                        compare(m_set.properties[sorted].type, m_set.value(a, sorted), m_set.value(b, sorted));
                    order != 0)
                    return falls == (order > 0);
            return false;
        });
        all.erase(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(skip, all.size())));
        all.resize(std::min(most, all.size()));
        return all;
    }

    size_t number(const std::string& option, bool ignored, size_t otherwise) const
    {
        return m_request.has(option) && !ignored ? parseCount(m_request.option(option), option) : otherwise;
    }

    size_t pageSize() const
    {
        const std::string preference = "odata.maxpagesize=";
        const std::string prefer = m_request.header("prefer");
        const size_t cap = m_quirks.pageCap > 0 ? m_quirks.pageCap : unlimited;
        if (!m_v4 || m_quirks.ignoresMaxPageSize || !prefer.starts_with(preference))
            return cap;
        return std::min(cap, parseCount(prefer.substr(preference.size()), "maxpagesize"));
    }

    bool isFiltered() const { return m_filter.op != "and" || !m_filter.operands.empty(); }

    std::vector<size_t> positions(size_t skip, size_t most) const
    {
        const auto [from, end] = m_filter.bounds(m_set);
        std::vector<size_t> found;
        for (size_t step = isFiltered() ? 0 : std::exchange(skip, 0); from + step < end && found.size() < most;
             ++step) {
            const size_t position = m_falling ? end - 1 - step : from + step;
            if (!m_filter.matches(m_set, position))
                continue;
            if (skip > 0)
                --skip;
            else
                found.push_back(position);
        }
        return found;
    }

    std::string countText() const
    {
        const size_t count = isFiltered() ? positions(0, unlimited).size() : m_set.size();
        return std::to_string(static_cast<std::ptrdiff_t>(count) + m_quirks.countError);
    }

    void appendRows(std::string& json, const std::vector<size_t>& rows) const
    {
        const std::vector<std::string>& prerendered = m_set.prerendered(m_v4);
        const bool isPrerendered = !prerendered.empty() && m_columns.size() == m_set.properties.size();
        if (isPrerendered)
            json.reserve(rows.size() * prerendered.front().size() * 5 / 4);
        for (const size_t position : rows) {
            if (position != rows.front())
                json += ',';
            if (isPrerendered)
                json += prerendered[position];
            else
                json += rowJson(m_set, position, m_columns, m_v4);
        }
    }

    Request m_request;
    const Dataset& m_set;
    bool m_v4;
    const Quirks& m_quirks;
    std::optional<size_t> m_sent;
    Expression m_filter;
    std::vector<size_t> m_columns;
    std::vector<std::pair<size_t, bool>> m_order; ///< Each column, and whether it falls.
    bool m_isInKeyOrder = true;
    bool m_falling = false;
};

} // namespace

Reply answerSet(const Request& request, const Dataset& set, const std::string& suffix, bool v4, const Quirks& quirks)
{
    SetQuery query(request, set, v4, quirks);
    if (suffix == "/$count")
        return query.count();
    if (request.header("accept").find("application/json") == std::string::npos && request.option("$format") != "json")
        throw Refusal{406, "Only JSON is served"};
    if (suffix.starts_with('(') && suffix.ends_with(')'))
        return query.row(suffix.substr(1, suffix.size() - 2));
    if (!suffix.empty())
        throw Refusal{404, "Resource not found for segment " + suffix};
    return query.page();
}

} // namespace sample::odata
