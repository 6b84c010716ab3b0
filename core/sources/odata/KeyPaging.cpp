// SPDX-License-Identifier: MIT
#include "core/sources/odata/KeyPaging.h"

#include "core/base/KeyText.h"
#include "core/sources/Repeats.h"

namespace decant::odata {
namespace {

constexpr qint64 fewestPagesPerRange = 2;

Failure cannotPageByKey(const QString& why)
{
    return fail(Error::Kind::ReadAgain, tr("The service cannot be read in key order. %1").arg(why));
}

/// The first page that has rows, or the last one. A link from a page with rows is not needed, and less safe than the
/// key: it may be an offset.
Result<Page> firstRows(Feed& feed, const Slice& slice)
{
    TRY_SET(Page page, feed.first(slice));
    while (page.rows.size() == 0 && !page.nextLink.isEmpty()) {
        TRY_SET(page, feed.following(page));
    }
    return page;
}

Result<std::optional<Key>> firstKey(Feed& feed, const Slice& slice)
{
    TRY_SET(const Page page, firstRows(feed, slice));
    if (page.rows.size() == 0)
        return std::nullopt;
    return keyOf(page.rows.row(0), feed.selection().cellsOf(feed.selection().set.pagingKey()));
}

bool hasNull(const Key& key)
{
    return std::ranges::any_of(key, [](const auto& part) { return !part; });
}

} // namespace

Result<std::vector<KeySpan>> splitKeys(HttpClient& http, const Selection& selection, qint64 rows, int most)
{
    // The same fields as the read itself, since an aggregated set has other rows for other fields.
    Feed feed(http, selection);
    const qint64 parts =
        selection.set.canSkip ? std::min<qint64>(most, rows / feed.pageSize() / fewestPagesPerRange) : 1;
    std::vector<KeySpan> ranges(1);
    for (qint64 part = 1; part < parts; ++part) {
        const auto end = firstKey(feed, {.order = Slice::Order::ByKey, .skip = rows * part / parts - 1, .top = 1});
        if (!end && isUnsupported(end.error()))
            break;
        TRY(end);
        if (!*end || hasNull(**end) || *end == keyIn(ranges.back().after))
            break;
        ranges.back().upTo = toQString(keyText(**end));
        ranges.push_back({.after = ranges.back().upTo});
    }
    return ranges;
}

Result<KeysRead> readRange(Feed& feed, const KeySpan& span, const ParallelFetch::Deliver& deliver)
{
    const QStringList fields = feed.selection().set.pagingKey();
    const std::vector<size_t> cells = feed.selection().cellsOf(fields);
    const std::optional<Key> end = keyIn(span.upTo);
    const Query upTo = end ? keyUpTo(fields, *end) : Query();
    Repeats repeats(cells);
    std::optional<Key> first;
    std::optional<Key> last = keyIn(span.after);

    for (int request = 0; !last || last != end; ++request) {
        const Query filter = Query::allOf({last ? keyAfter(fields, *last) : Query(), upTo});
        Result<Page> page = firstRows(feed, {.filter = filter, .order = Slice::Order::ByKey, .wholePage = true});
        // Once the service has shown that it understands such requests, a server error is just that.
        const bool isFault = !page && request >= 2 && page.error().httpStatus == 500;
        if (!page && ((isUnsupported(page.error()) && !isFault) || page.error().kind == Error::Kind::Invalid))
            return cannotPageByKey(page.error().message);
        TRY(page);
        if (page->rows.size() == 0)
            break;
        if (repeats.sawBefore(page->rows))
            return cannotPageByKey(tr("It repeats a page, so it ignores $filter."));
        if (!first)
            first = keyOf(page->rows.row(0), cells);
        last = keyOf(page->rows.row(page->rows.size() - 1), cells);
        if (hasNull(*last))
            return cannotPageByKey(tr("A key is null."));
        TRY(deliver(std::move(page->rows)));
    }
    return KeysRead{first, last};
}

Result<> confirmOrder(Feed& feed, const KeysRead& read)
{
    const auto highest = firstKey(feed, {.order = Slice::Order::ByKeyDescending, .top = 1});
    if (!highest && isUnsupported(highest.error()))
        return cannotPageByKey(highest.error().message);
    TRY(highest);
    if (*highest != read.last)
        return cannotPageByKey(tr("Its highest key is not the last one that it sent."));
    if (!read.first || read.first != read.last)
        return {};
    // Either there is one row, or the service ignores the order and happens to begin with its highest key.
    TRY_SET(const auto lower,
            firstKey(feed, {.filter = keyBefore(feed.selection().set.pagingKey(), *read.first), .top = 1}));
    if (lower)
        return cannotPageByKey(tr("It ignores $orderby."));
    return {};
}

} // namespace decant::odata
