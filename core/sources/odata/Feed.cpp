// SPDX-License-Identifier: MIT
#include "core/sources/odata/Feed.h"

#include "core/sources/odata/Filter.h"

#include <QCryptographicHash>

namespace decant::odata {
namespace {

constexpr qint64 valuesPerPage = 50'000;
constexpr qint64 bytesPerPage = qint64{4} * 1024 * 1024;
constexpr qint64 largestPage = 10'000;
constexpr int mostEmptyPages = 1000;
constexpr qsizetype longestSelect = 4000; ///< Servers refuse addresses from about 8,000 bytes.

QString withoutOrigin(const QUrl& url)
{
    return url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::FullyEncoded);
}

/// SuccessFactors gives only today's slice of such an entity unless it is asked for all.
bool isEffectiveDated(const EntitySet& set)
{
    return set.isSuccessFactors && std::ranges::any_of(set.properties, [](const Property& property) {
               return property.field.name.endsWith("startDate", Qt::CaseInsensitive);
           });
}

} // namespace

bool isUnsupported(const Error& error)
{
    // Some services answer 204, 400 or 404 where they have no rows to send.
    const std::array statuses{204, 400, 404, 405, 414, 500, 501};
    return std::ranges::find(statuses, error.httpStatus) != statuses.end();
}

bool isExpired(const Error& error)
{
    return error.httpStatus == 410 || (isUnsupported(error) && error.httpStatus != 500);
}

std::vector<size_t> Selection::cellsOf(const QStringList& fields) const
{
    std::vector<size_t> cells;
    for (const QString& name : fields) {
        const auto found = std::ranges::find_if(properties, [&](const Property& p) { return p.field.name == name; });
        if (found == properties.end())
            return {};
        cells.push_back(found - properties.begin());
    }
    return cells;
}

Feed::Feed(HttpClient& http, Selection selection)
    : m_http(http),
      m_selection(std::move(selection)),
      m_decoder(m_selection.properties),
      m_pageSize(std::clamp<qint64>(valuesPerPage / std::ssize(m_selection.properties), 50, largestPage))
{
}

void Feed::log(const QString& text) const
{
    m_http.session()->connection().log(text);
}

Headers Feed::headers() const
{
    const QByteArray tracking = m_selection.tracksChanges ? "odata.track-changes, " : "";
    Headers headers{{"Prefer", tracking + "odata.maxpagesize=" + QByteArray::number(m_pageSize)}};
    if (!m_selection.set.isV4)
        return headers << Headers{{"Accept", "application/json"}};
    return headers << Headers{{"Accept", "application/json;odata.metadata=minimal;IEEE754Compatible=true"},
                              {"OData-MaxVersion", "4.0"}};
}

Options Feed::selectOption() const
{
    QStringList names;
    for (const Property& property : m_selection.properties)
        if (!property.field.name.isEmpty())
            names << property.path.first(); // V2 cannot select inside a complex property.
    names.removeDuplicates();
    const QString list = names.join(u',');
    return QUrl::toPercentEncoding(list, ",").size() > longestSelect ? Options() : Options{{"$select", list}};
}

Result<Options> Feed::scopeOptions(const Query& filter) const
{
    Options options;
    if (const Query whole = Query::allOf({m_selection.filter, filter}); !whole.selectsEverything()) {
        TRY_SET(const QString text, printFilter(whole, m_selection.set));
        options << Options{{"$filter", text}};
    }
    if (isEffectiveDated(m_selection.set))
        options << Options{{"fromDate", "1900-01-01"}, {"toDate", "9999-12-31"}};
    return options;
}

Result<Options> Feed::optionsFor(const Slice& slice) const
{
    const EntitySet& set = m_selection.set;
    TRY_SET(Options options, scopeOptions(slice.filter));
    options = selectOption() + options;
    std::vector<SortKey> order = m_selection.order;
    for (const QString& field : slice.order == Slice::Order::None ? QStringList() : set.pagingKey())
        order.push_back({field, slice.order == Slice::Order::ByKeyDescending});
    QStringList terms;
    for (const SortKey& key : order) {
        const Property* property = set.property(key.field);
        if (!property || !property->sortable)
            return invalid(tr("The service cannot sort %1 by %2.").arg(set.name, key.field));
        terms << property->path.join(u'/') + (key.descending ? u" desc"_s : QString());
    }
    if (!terms.isEmpty())
        options << Options{{"$orderby", terms.join(u',')}};
    if (slice.skip > 0)
        options << Options{{"$skip", QString::number(slice.skip)}};
    // A server that does not page by itself would run into the same timeout with the same request.
    const bool wholePage =
        slice.wholePage || (m_hasTimedOut && !slice.top && set.canSkip && !m_selection.tracksChanges);
    if (set.canTop && (slice.top || wholePage))
        options << Options{{"$top", QString::number(slice.top.value_or(m_pageSize))}};
    else if (set.isSuccessFactors && slice.skip == 0)
        options << Options{{"paging", "snapshot"}};
    if (slice.withCount)
        options << (set.isV4 ? Options{{"$count", "true"}} : Options{{"$inlinecount", "allpages"}});
    return options;
}

Result<Page> Feed::first(const Slice& slice)
{
    m_followed.clear();
    m_emptyPages = 0;
    return m_http.retrying([&]() -> Result<Page> {
        TRY_SET(const Options options, optionsFor(slice));
        m_first = addressOf(system(), m_selection.path, options);
        return fetch(m_first);
    });
}

Result<Page> Feed::at(const QString& link)
{
    m_first = addressOf(system(), m_selection.path);
    return m_http.retrying([&] { return fetch(followLink(system(), link.toUtf8(), m_first, m_first)); });
}

QString Feed::latestLink() const
{
    return withoutOrigin(m_latest);
}

QString Feed::storedLink(const Page& page, const QByteArray& link) const
{
    return withoutOrigin(resolved(page, link));
}

QUrl Feed::resolved(const Page& page, const QByteArray& link) const
{
    const QUrl base =
        page.context.isEmpty() || link.startsWith('?') ? m_latest : m_latest.resolved(QUrl::fromEncoded(page.context));
    return followLink(system(), link, base, m_first);
}

Result<Page> Feed::following(const Page& page)
{
    const QUrl url = resolved(page, page.nextLink);
    const qsizetype followed = m_followed.size();
    m_followed.insert(QCryptographicHash::hash(url.toEncoded(), QCryptographicHash::Sha1));
    if (m_followed.size() == followed)
        return fail(tr("The service sent the same next link twice, so its paging would never end."));
    if (m_emptyPages > mostEmptyPages)
        return fail(tr("The service sent over %1 empty pages in a row.").arg(formatCount(mostEmptyPages)));
    return m_http.retrying([&] { return fetch(url); });
}

Result<Page> Feed::fetch(const QUrl& url)
{
    Result<Response> response = m_http.get(url, headers());
    if (!response && response.error().kind == Error::Kind::TimedOut) {
        m_pageSize = std::max<qint64>(m_pageSize / 2, 1);
        m_hasTimedOut = true;
    }
    TRY(response);
    m_latest = response->url;
    TRY_SET(Page page, m_decoder.decode(std::move(response->body)));
    page.tracksChanges = response->header("Preference-Applied").contains("track-changes");
    if (!m_selection.tracksChanges) // A change need not hold its key fields.
        TRY(checkRows(page.rows));
    const auto rows = static_cast<qint64>(page.rows.size());
    m_emptyPages = rows == 0 ? m_emptyPages + 1 : 0;
    m_sawDateOffset = page.sawDateOffset;
    if (rows >= m_pageSize || !page.nextLink.isEmpty())
        m_http.session()->gate().observeWait(response->wait);
    if (page.rows.page.size() > bytesPerPage)
        m_pageSize = std::clamp<qint64>(rows * bytesPerPage / page.rows.page.size(), 1, m_pageSize);
    return page;
}

Result<> Feed::checkRows(const RowBatch& rows) const
{
    const EntitySet& set = m_selection.set;
    const std::vector<size_t> keyCells = m_selection.cellsOf(set.key);
    for (size_t i = 0; i < rows.size(); ++i) {
        for (qsizetype part = 0; part < std::ssize(keyCells); ++part) {
            const Cell& cell = rows.row(i)[keyCells[part]];
            if (cell.isAbsent())
                return fail(tr("The service sent a row of %1 without its key field %2.").arg(set.name, set.key[part]));
            if (cell.text() == "false" && set.key[part] == EntitySet::draftField())
                return fail(
                    tr("The service ignores $filter on %1, and sends drafts among the active rows.").arg(set.name));
        }
    }
    return {};
}

Result<std::optional<qint64>> Feed::count()
{
    if (!m_selection.set.canCount)
        return std::nullopt;
    // Not inline with the first page: hand-written services count only the rows of that page there.
    TRY_SET(const Options options, scopeOptions({}));
    const QUrl url = addressOf(system(), m_selection.path + "/$count", options);
    const auto response = m_http.retrying([&] { return m_http.get(url, {{"Accept", "text/plain, */*;q=0.1"}}); });
    bool isNumber = false;
    if (const qint64 count = response ? QString::fromUtf8(response->body.left(64)).toLongLong(&isNumber) : 0;
        isNumber && count >= 0)
        return count;
    if (!response && (response.error().kind != Error::Kind::Failed || response.error().httpStatus == 0))
        return Failure(response.error());
    if (!m_selection.set.canTop)
        return std::nullopt;

    const Result<Page> page = first({.top = 1, .withCount = true});
    if (!page && isUnsupported(page.error()))
        return std::nullopt;
    TRY(page);
    return page->count;
}

Result<Page> Feed::row(const Key& key)
{
    TRY_SET(const QByteArray predicate, printKeyPredicate(key, m_selection.set));
    const QUrl url = addressOf(system(), m_selection.path + predicate, selectOption());
    return m_http.retrying([&]() -> Result<Page> {
        Result<Response> response = m_http.get(url, headers());
        if (!response && (response.error().httpStatus == 404 || response.error().httpStatus == 204))
            return Page();
        TRY(response);
        TRY_SET(Page page, m_decoder.decode(std::move(response->body), PageDecoder::Shape::SingleRow));
        TRY(checkRows(page.rows));
        return page;
    });
}

} // namespace decant::odata
