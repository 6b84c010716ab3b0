// SPDX-License-Identifier: MIT
#include "sample/servicenow/EncodedFilter.h"

#include <algorithm>

namespace sample::servicenow {
namespace {

using Fields = std::vector<std::pair<std::string, Path>>;

constexpr const char* cancelled = "Transaction cancelled: maximum execution time exceeded";

std::string errorMembers(const std::string& message, const std::string& detail = {})
{
    return R"("error":{"message":)" + jsonString(message) +
           ",\"detail\":" + (detail.empty() ? "null" : jsonString(detail)) + R"(},"status":"failure")";
}

Reply errorReply(int status, const std::string& message, const std::string& detail = {})
{
    return {status, '{' + errorMembers(message, detail) + '}'};
}

/// Unknown names vanish without a word, and so do those that a field ACL hides.
Fields fieldsFor(const Instance& instance, const Table& table, const std::string& list)
{
    std::vector<std::string> names = list.empty() ? std::vector<std::string>() : split(list, ',');
    for (size_t i = 0; list.empty() && i < table.rows.properties.size(); ++i)
        names.push_back(table.rows.properties[i].name);
    Fields fields;
    for (const std::string& name : names)
        if (const std::optional<Path> path = Path::parse(instance, table, name);
            path && !table.hiddenFields.contains(name))
            fields.emplace_back(name, *path);
    return fields;
}

std::string rowJson(const Fields& fields, size_t position, bool withLinks)
{
    std::string json;
    for (const auto& [name, path] : fields) {
        const Text value = path.value(position);
        const std::string text = jsonString(value.value_or(""));
        json.append(json.empty() ? "\"" : ",\"").append(name).append("\":");
        if (withLinks && value && !path.property().reference.empty())
            json.append(R"({"link":"https://backend.invalid/api/now/table/)")
                .append(path.property().reference)
                .append(R"(","value":)")
                .append(text) += '}';
        else
            json += text;
    }
    return '{' + json + '}';
}

Reply cancel(Reply page, Quirks::Cancel form)
{
    const std::string rows = page.body.substr(0, page.body.size() - 2);
    switch (form) {
    case Quirks::Cancel::StrayString:
        return {200, rows + (rows.ends_with('[') ? "" : ",") + "\"\"]," + errorMembers(cancelled) + '}'};
    case Quirks::Cancel::InvalidJson:
        return {200, rows + "\"\"]," + errorMembers(cancelled) + '}'};
    case Quirks::Cancel::CutOff:
        page.cutOff = true;
        return page;
    case Quirks::Cancel::ServerError:
        break;
    }
    return errorReply(500, cancelled);
}

Reply answerTable(const Instance& instance, const Table& table, const Request& request)
{
    const Quirks& quirks = instance.quirks;
    const EncodedFilter filter(instance, table, request.option("sysparm_query"));
    if (table.deniesRangeQueries && filter.usesRanges())
        return errorReply(403, "Insufficient rights to query records",
                          "Field(s) present in the query do not have permission to be read");
    size_t limit = request.has("sysparm_limit") ? parseCount(request.option("sysparm_limit"), "sysparm_limit") : 10'000;
    const size_t offset =
        request.has("sysparm_offset") ? parseCount(request.option("sysparm_offset"), "sysparm_offset") : 0;
    if (limit == 0)
        return errorReply(400, "Invalid value given for sysparm_limit",
                          "sysparm_limit value must be a positive integer");
    limit = quirks.pageCap > 0 ? std::min(limit, quirks.pageCap) : limit;

    const bool counts = request.option("sysparm_no_count") != "true";
    const std::vector<size_t> matching = filter.positions(counts ? SIZE_MAX : offset + limit);
    const Fields fields = fieldsFor(instance, table, request.option("sysparm_fields"));
    const bool withLinks = request.option("sysparm_exclude_reference_link") != "true";
    const std::vector<std::string>& prerendered = table.rows.prerendered(false);
    const bool isPrerendered = !prerendered.empty() && !withLinks && fields.size() == table.rows.properties.size();

    Reply reply{.body = "{\"result\":[",
                .headers = {{"Set-Cookie", "JSESSIONID=1; Path=/"}, {"Server-Timing", "sem_wait;dur=0"}}};
    size_t window = 0;
    for (size_t i = offset; i < std::min(matching.size(), offset + limit); ++i, ++window) {
        if (table.hidesRow && table.hidesRow(table.rows.value(matching[i], 0).value_or("")))
            continue;
        reply.body.append(reply.body.ends_with('[') ? "" : ",")
            .append(isPrerendered ? prerendered[matching[i]] : rowJson(fields, matching[i], withLinks));
        reply.values += fields.size();
    }
    reply.body += "]}";
    if (!quirks.omitsCount)
        reply.headers.emplace("X-Total-Count", std::to_string(counts ? matching.size() : window));
    return quirks.cancelsAbove > 0 && window > quirks.cancelsAbove ? cancel(reply, quirks.cancel) : reply;
}

} // namespace

void Instance::prerender(const std::string& name)
{
    const Fields fields = fieldsFor(*this, table(name), {});
    table(name).rows.prerender(false, [&](size_t position) { return rowJson(fields, position, false); });
}

Reply Instance::answer(const Request& request) const
{
    if (quirks.isHibernating)
        return {200, "<html><body class=\"instance-hibernating-page\"></body></html>", "text/html"};
    if (request.target.size() > 8192)
        return {414, "<html><body>Request-URI Too Large</body></html>", "text/html"};
    const std::string name = request.path.substr(request.path.rfind('/') + 1);
    const Table* found = find(name);
    if (!found || request.path != "/api/now/v2/table/" + name)
        return errorReply(400, "Invalid table " + name);
    if (found->isClosed)
        return errorReply(403, "User Not Authorized", "Failed API level ACL Validation");
    try {
        return answerTable(*this, *found, request);
    } catch (const Refusal& refusal) {
        return errorReply(refusal.status, refusal.message);
    }
}

} // namespace sample::servicenow
