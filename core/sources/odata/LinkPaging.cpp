// SPDX-License-Identifier: MIT
#include "core/sources/odata/LinkPaging.h"

#include "core/base/KeyText.h"
#include "core/sources/Repeats.h"
#include "core/sources/Source.h"

#include <numeric>

namespace decant::odata {
namespace {

constexpr qint64 widestOverlap = 50;
constexpr qint64 overlapAtResume = 200;
/// Past this many pages' worth, a service that does not page by itself would send more than memory should hold.
constexpr qint64 mostPagesAtOnce = 20;

class LinkReader {
public:
    LinkReader(Feed& feed, const LinkPaging& paging, const ParallelFetch::Deliver& deliver)
        : m_feed(feed),
          m_set(feed.selection().set),
          m_paging(paging),
          m_deliver(deliver),
          m_keyCells(feed.selection().cellsOf(m_set.key)),
          m_repeats(m_keyCells),
          m_last(keyIn(paging.start.spans.front().after).value_or(Key())),
          m_position(paging.limit ? paging.start.offset : 0),
          m_resumes(!m_last.empty())
    {
    }

    Result<> read()
    {
        for (qint64 overlap = 0;;) {
            const qint64 deliveredBefore = m_delivered;
            TRY_SET(const qint64 received,
                    m_resumes&& m_position == 0 ? resume() : readFrom(m_position - overlap, overlap > 0));
            TRY_SET(const bool isAtEnd, received == 0 ? true : isDone());
            if (isAtEnd)
                return {};
            // Without new rows, only an empty page right behind the last row shows the end.
            const bool isAtSeam = m_resumes && m_delivered == 0 && overlap == 0;
            const bool canOverlap =
                (m_delivered > deliveredBefore || isAtSeam) && !m_keyCells.empty() && !m_paging.limit;
            overlap = canOverlap ? std::min({received / 10 + 1, widestOverlap, m_position - 1}) : 0;
        }
    }

private:
    Result<bool> isDone()
    {
        if (m_paging.limit)
            return m_delivered >= *m_paging.limit || !m_set.canSkip || m_gaveUp;
        if (!m_set.canSkip || m_position != m_paging.start.expected)
            return !m_set.canSkip;
        if (m_sawLink && !m_stoppedAtTop)
            return true;
        // A service that caps its pages without a link may cap its count too. Only a row behind them would show that.
        const Result<Page> behind = m_feed.first({.order = order(), .skip = m_position, .top = 1});
        if (!behind && isUnsupported(behind.error()))
            return true;
        TRY(behind);
        return behind->rows.size() == 0 || wholeRow(behind->rows.row(0)) == m_firstRow;
    }

    Slice::Order order() const { return m_paging.ordered ? Slice::Order::ByKey : Slice::Order::None; }

    static Key wholeRow(std::span<const Cell> row)
    {
        std::vector<size_t> cells(row.size());
        std::iota(cells.begin(), cells.end(), 0);
        return keyOf(row, cells);
    }

    Key identityOf(std::span<const Cell> row) const
    {
        return m_keyCells.empty() ? wholeRow(row) : keyOf(row, m_keyCells);
    }

    std::optional<qint64> top() const
    {
        const qint64 most = m_feed.pageSize() * mostPagesAtOnce;
        if (m_paging.limit)
            return m_set.canSkip ? std::min(most, *m_paging.limit - m_delivered) : m_paging.limit;
        const bool isLarge = m_paging.start.expected > most && !m_set.isSuccessFactors && !m_feed.hasTimedOut();
        return isLarge && m_set.canSkip && m_set.canTop ? std::optional(most) : std::nullopt;
    }

    Result<qint64> resume()
    {
        const Position& start = m_paging.start;
        m_sawLink = !start.link.isEmpty();
        Result<Page> page =
            m_sawLink ? m_feed.at(start.link) : m_feed.first({.order = order(), .skip = start.offset, .top = top()});
        if (!page && (isExpired(page.error()) || isUnsupported(page.error())))
            return cannotResume();
        m_position = start.offset;
        m_seekingLast = true;
        TRY(follow(std::move(page), m_sawLink));
        m_stoppedAtTop = top() || m_feed.hasTimedOut();
        return m_position - start.offset;
    }

    /// One request and its links. Gives the number of rows received.
    Result<qint64> readFrom(qint64 skip, bool overlaps)
    {
        const Slice slice{.order = order(), .skip = skip, .top = top()};
        Result<Page> page = m_feed.first(slice);
        if (!page && isUnsupported(page.error())) {
            if (skip == 0 && m_paging.ordered)
                page.error().kind = Error::Kind::ReadAgain;
            // Without $skip, only next links or a count can show the end.
            const bool hasOtherProof = m_sawLink || m_position <= m_paging.start.expected || m_paging.limit;
            if (skip > 0 && page.error().httpStatus != 500 && !m_stoppedAtTop && hasOtherProof)
                return 0;
            if (skip > 0)
                page.error().advice = tr("It refuses $skip, so the end of the data cannot be proven.");
        }
        m_reached = std::exchange(m_position, skip);
        m_seekingLast = overlaps;
        TRY(follow(std::move(page), false));
        m_stoppedAtTop = slice.top ? m_position - skip == *slice.top : m_feed.hasTimedOut();
        return m_position - skip;
    }

    Result<> follow(Result<Page> page, bool cameByLink)
    {
        for (;; cameByLink = true) {
            TRY(page);
            TRY(take(page->rows, cameByLink || !page->nextLink.isEmpty()));
            if (page->nextLink.isEmpty() || m_gaveUp || (m_paging.limit && m_delivered >= *m_paging.limit))
                break;
            m_sawLink = true;
            page = m_feed.following(*page);
        }
        if (m_seekingLast)
            return fail(Error::Kind::ReadAgain, tr("Rows moved between the service's pages while they were read."));
        return {};
    }

    Result<> take(RowBatch& rows, bool isLinked)
    {
        const qint64 pageStart = std::exchange(m_position, m_position + std::ssize(rows));
        // An overlap repeats rows by design. Rows without a key may be all alike, so there a count decides.
        const bool mayRepeat = m_position <= m_reached || (m_keyCells.empty() && m_position <= m_paging.start.expected);
        if (m_repeats.sawBefore(rows) && !mayRepeat) {
            m_gaveUp = true;
            if (m_paging.limit)
                return {};
            return m_resumes ? cannotResume()
                             : fail(tr("The service repeats a page of %1, so it ignores $skip or its own next links, "
                                       "and the end of "
                                       "the data cannot be proven.")
                                        .arg(m_set.name),
                                    tr("Ask the service's developer to implement paging, or $count."));
        }
        if (m_seekingLast)
            dropOverlap(rows);
        if (m_paging.limit)
            rows.cells.resize(std::min<size_t>(rows.size(), *m_paging.limit - m_delivered) * rows.width);
        if (rows.size() == 0)
            return {};
        if (m_delivered == 0)
            m_firstRow = wholeRow(rows.row(0));
        m_last = identityOf(rows.row(rows.size() - 1));
        rows.bookmark = {.lastKey = toQString(keyText(m_last)),
                         .link = isLinked ? m_feed.latestLink() : QString(),
                         .offset = isLinked ? pageStart : std::max<qint64>(m_position - overlapAtResume, 0)};
        m_delivered += static_cast<qint64>(rows.size());
        return m_deliver(std::move(rows));
    }

    void dropOverlap(RowBatch& rows)
    {
        rows.keepIf([this](std::span<const Cell> row) {
            return !std::exchange(m_seekingLast, m_seekingLast && identityOf(row) != m_last);
        });
    }

    Feed& m_feed;
    const EntitySet& m_set;
    const LinkPaging& m_paging;
    const ParallelFetch::Deliver& m_deliver;
    std::vector<size_t> m_keyCells;
    Repeats m_repeats;

    qint64 m_reached = 0; ///< The position before the current request.
    qint64 m_delivered = 0;
    Key m_firstRow;
    Key m_last;
    qint64 m_position; ///< The offset behind the last row received.
    const bool m_resumes;
    bool m_sawLink = false;
    bool m_seekingLast = false;
    bool m_stoppedAtTop = false;
    bool m_gaveUp = false;
};

} // namespace

Result<> readByLinks(Feed& feed, const LinkPaging& paging, const ParallelFetch::Deliver& deliver)
{
    return LinkReader(feed, paging, deliver).read();
}

} // namespace decant::odata
