// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/TableApi.h"

#include "core/query/Encoded.h"
#include "core/sources/servicenow/QueryText.h"

#include <QElapsedTimer>
#include <QRegularExpression>

namespace decant::servicenow {
namespace {

using namespace std::chrono_literals;
using Kind = Error::Kind;

constexpr qint64 bytesPerPage = qint64{2} * 1024 * 1024;
constexpr qint64 mostRowsPerPage = 10'000;
/// A quarter of the 60 seconds after which an instance cancels a transaction.
constexpr std::chrono::milliseconds longestPageTime = 15s;

/// Puts an error in ServiceNow's terms.
Error explained(Error error, const QString& table)
{
    if (error.httpStatus / 100 == 5 || error.httpStatus == 202 || error.httpStatus == 204)
        error.kind =
            namesCancellation(error.message) || error.kind == Kind::TimedOut ? Kind::TimedOut : Kind::Transient;
    if (error.httpStatus == 401)
        error.advice +=
            u' ' + tr("A new instance takes Basic logon only from users with the role snc_basic_auth_api_access.");
    if (error.httpStatus == 403 && error.message.contains("query", Qt::CaseInsensitive))
        error.advice =
            tr("The user needs the query ACLs query_range on %1.sys_id, and query_match or query_range on the "
               "fields of the filter.")
                .arg(table);
    else if (error.httpStatus == 403)
        error.advice = tr("The user needs the right to read %1 through web services.").arg(table);
    return error;
}

/// How long the request waited for one of the instance's few API slots.
std::chrono::milliseconds semaphoreWait(const Response& response)
{
    static const QRegularExpression timing(uR"(sem_wait;dur=(\d+))"_s);
    return std::chrono::milliseconds(
        timing.match(QString::fromLatin1(response.header("Server-Timing"))).captured(1).toLongLong());
}

} // namespace

TableApi::TableApi(HttpClient& http, Selection selection, qint64 tableRows)
    : m_http(http),
      m_selection(std::move(selection)),
      m_decoder(m_selection.fields),
      m_largestPage(std::clamp(tableRows / 40, firstPageSize, mostRowsPerPage))
{
}

size_t TableApi::idCell() const
{
    return namesIn(m_selection.fields).indexOf(idField());
}

Result<QUrl> TableApi::addressFor(const Slice& slice, qint64 limit) const
{
    QStringList query{printQuery(Query::allOf({m_selection.filter, slice.filter})),
                      Encoded{.order = slice.order}.text()};
    query.removeAll(QString());
    QUrl root(m_http.session()->connection().system.url);
    const QByteArray address =
        root.toEncoded() + "api/now/v2/table/" + QUrl::toPercentEncoding(m_selection.table) +
        "?sysparm_query=" + QUrl::toPercentEncoding(query.join(u'^')) + "&sysparm_limit=" + QByteArray::number(limit) +
        (slice.offset > 0 ? "&sysparm_offset=" + QByteArray::number(slice.offset) : QByteArray()) +
        "&sysparm_display_value=false&sysparm_exclude_reference_link=true"
        "&sysparm_suppress_pagination_header=true&sysparm_no_count=" +
        (slice.withCount ? "false" : "true");
    if (address.size() > longestAddress)
        return invalid(tr("The filter is too long for ServiceNow, which takes addresses of %1 bytes.")
                           .arg(formatCount(longestAddress)),
                       tr("Shorten it, or spread it over several tables."));

    const QString fields = namesIn(m_selection.fields).join(u',');
    const QByteArray withFields = address + "&sysparm_fields=" + QUrl::toPercentEncoding(fields, ",");
    if (withFields.size() <= longestAddress && !m_selection.allFields)
        return QUrl::fromEncoded(withFields);
    if (fields.contains(u'.'))
        return invalid(
            tr("The names of these fields are too long for one request, and dot-walked fields come only by name."),
            tr("Select fewer fields, or no dot-walked ones."));
    return QUrl::fromEncoded(address);
}

Result<Page> TableApi::fetch(const Slice& slice)
{
    Page page{.limit = std::min(slice.limit.value_or(m_pageSize), m_pageSize)};
    TRY_SET(const QUrl url, addressFor(slice, page.limit));
    const Result<Response> response = m_http.get(url, {{"Accept", "application/json"}});
    if (!response)
        return Failure(explained(response.error(), m_selection.table));
    m_http.session()->gate().observeWait(semaphoreWait(*response));
    TRY_SET(page.rows, m_decoder.decode(response->body));

    bool isNumber = false;
    if (const qint64 total = response->header("X-Total-Count").toLongLong(&isNumber); isNumber && slice.withCount)
        page.total = total;
    adaptTo(page, response->took);
    return page;
}

void TableApi::adaptTo(const Page& page, std::chrono::milliseconds took)
{
    const auto rows = static_cast<qint64>(page.rows.size());
    if (rows < m_pageSize / 2)
        return;
    const qint64 byTime = rows * longestPageTime.count() / std::max<qint64>(took.count(), 1);
    const qint64 bySize = rows * bytesPerPage / page.rows.page.size();
    m_pageSize = std::max(std::min({m_pageSize * 2, m_largestPage, byTime, bySize}), smallestPage);
}

Result<Page> TableApi::page(const Slice& slice)
{
    return m_http.retrying([&] {
        while (true) {
            Result<Page> page = fetch(slice);
            // A body that just stops is a cancelled transaction too.
            const bool wasTooMuch = !page && m_http.session()->hasAnswered() &&
                                    (page.error().kind == Kind::TimedOut || page.error().isCutOff);
            const qint64 asked = std::min(slice.limit.value_or(m_pageSize), m_pageSize);
            if (!wasTooMuch || asked <= smallestPage)
                return page;
            m_largestPage = m_pageSize = std::max(asked / 2, smallestPage);
            m_http.session()->connection().log(
                tr("%1 Asking for %2 rows at a time.").arg(page.error().message, formatCount(m_pageSize)));
        }
    });
}

Result<std::optional<qint64>> TableApi::count(const Query& filter)
{
    // Not the Aggregate API, which has a role check of its own and counts the same rows.
    TableApi ids(m_http, {m_selection.table, {{idField()}}, m_selection.filter});
    TRY_SET(const Page page, ids.page({.filter = filter, .limit = 1, .withCount = true}));
    return page.total;
}

} // namespace decant::servicenow
