// SPDX-License-Identifier: MIT
#include "core/sources/odata/KeyLookup.h"

#include "core/base/KeyText.h"

#include <set>

namespace decant::odata {
namespace {

constexpr size_t mostKeysPerFilter = 40;
constexpr size_t filterBudget = 2000; ///< Bytes of the address.

/// How many of the first keys fit in one filter.
size_t keysThatFit(const QStringList& fields, std::span<const Key> keys)
{
    const size_t syntax = fields.join(u' ').toUtf8().size() + fields.size() * 30;
    size_t count = 1;
    for (size_t bytes = 0; count < std::min(keys.size(), mostKeysPerFilter); ++count) {
        bytes += syntax + keyText(keys[count - 1]).size() * 2;
        if (bytes > filterBudget)
            break;
    }
    return count;
}

Result<std::vector<RowBatch>> askByFilter(Feed& feed, std::span<const Key> keys)
{
    std::vector<Query> alternatives;
    for (const Key& key : keys)
        alternatives.push_back(keyEquals(feed.selection().set.key, key));
    // One more than can match, so that a service that ignores the filter shows it without sending everything.
    TRY_SET(Page page, feed.first({.filter = Query::anyOf(alternatives), .top = std::ssize(keys) + 1}));
    std::vector<RowBatch> batches;
    for (size_t received = 0;;) {
        received += page.rows.size();
        batches.push_back(std::move(page.rows));
        if (page.nextLink.isEmpty() || received > keys.size())
            return batches;
        TRY_SET(page, feed.following(page));
    }
}

Result<std::vector<RowBatch>> askByAddress(Feed& feed, const Key& key)
{
    TRY_SET(Page page, feed.row(key));
    std::vector<RowBatch> batches;
    // A service that ignores case may answer with the row that has taken this key's place.
    const Selection& selection = feed.selection();
    if (page.rows.size() == 1 && keyOf(page.rows.row(0), selection.cellsOf(selection.set.key)) == key)
        batches.push_back(std::move(page.rows));
    return batches;
}

} // namespace

Result<std::optional<KeyLookup::Batches>> KeyLookup::ask(Feed& feed, std::span<const Key> keys) const
{
    if (m_way == Way::Filter && !feed.selection().set.canFilterByKey())
        return std::nullopt;
    Result<Batches> batches = m_way == Way::Filter ? askByFilter(feed, keys) : askByAddress(feed, keys.front());
    if (!batches) {
        // A server error on a plain address is a fault, and proves nothing about the row.
        const bool isFault = m_way == Way::Address && batches.error().httpStatus == 500;
        if ((isUnsupported(batches.error()) && !isFault) || batches.error().kind == Error::Kind::Invalid)
            return std::nullopt;
        return Failure(batches.error());
    }

    const std::vector<size_t> cells = feed.selection().cellsOf(feed.selection().set.key);
    std::set<Key> missing(keys.begin(), keys.end());
    for (const RowBatch& batch : *batches)
        for (size_t i = 0; i < batch.size(); ++i)
            if (missing.erase(keyOf(batch.row(i), cells)) == 0)
                return std::nullopt;
    // An answer with rows may have been cut short by a page limit, so only an empty one proves that keys are gone.
    std::vector<Key> rest(missing.begin(), missing.end());
    if (rest.size() == keys.size()) {
        batches->push_back({.deleted = std::move(rest)});
    } else if (!rest.empty()) {
        TRY_SET(std::optional<Batches> more, ask(feed, rest));
        if (!more)
            return std::nullopt;
        std::ranges::move(*more, std::back_inserter(*batches));
    }
    return std::move(*batches);
}

Result<std::vector<RowBatch>> KeyLookup::read(Feed& feed, std::span<const Key> keys)
{
    Batches all;
    while (!keys.empty() && m_way != Way::None) {
        const size_t count = m_way == Way::Address ? 1 : keysThatFit(feed.selection().set.key, keys);
        TRY_SET(std::optional<Batches> batches, ask(feed, keys.first(count)));
        if (batches) {
            std::ranges::move(*batches, std::back_inserter(all));
            keys = keys.subspan(count);
        } else if (m_way == Way::Filter) {
            m_way = Way::Address;
        } else {
            m_way = Way::None;
            feed.log(tr("The service cannot be asked for single rows, so deletes rest on the complete read alone."));
        }
    }
    return all;
}

} // namespace decant::odata
