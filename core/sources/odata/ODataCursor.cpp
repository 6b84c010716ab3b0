// SPDX-License-Identifier: MIT
#include "core/sources/odata/ODataCursor.h"

#include "core/sources/odata/KeyPaging.h"
#include "core/sources/odata/LinkPaging.h"

namespace decant::odata {
namespace {

Paging bestFor(const EntitySet& set)
{
    if (set.canPageByKey())
        return Paging::ByKey;
    return set.canSortByKey() && set.canSkip ? Paging::ByOrderedLinks : Paging::ByLinks;
}

class ODataCursor : public Cursor {
public:
    ODataCursor(HttpClient& http, const Selection& selection, Paging& best)
        : m_http(http), m_feed(http, selection), m_best(best), m_paging(std::max(best, bestFor(selection.set)))
    {
    }

    Result<> start(std::optional<qint64> limit)
    {
        if (limit)
            m_paging = Paging::ByLinks;
        else {
            TRY_SET(m_expected, m_feed.count());
        }

        std::vector<ParallelFetch::Job> jobs;
        if (m_paging == Paging::ByKey) {
            const int parallel = m_http.session()->connection().system.parallel;
            TRY_SET(const auto ranges, splitKeys(m_http, m_feed.selection(), m_expected.value_or(0), parallel));
            for (const KeyRange& range : ranges)
                jobs.push_back(job([this, range](Feed& feed, const auto& deliver) -> Result<> {
                    TRY_SET(const KeysRead read, readRange(feed, range, deliver));
                    if (!range.upTo)
                        m_lastRange = read;
                    return {};
                }));
        } else {
            const LinkPaging paging{m_paging == Paging::ByOrderedLinks, m_expected, limit};
            jobs.push_back(
                job([paging](Feed& feed, const auto& deliver) { return readByLinks(feed, paging, deliver); }));
        }
        logStart(jobs.size());
        m_fetch.emplace(m_http.session(), jobs);
        return {};
    }

    std::optional<qint64> expectedRows() const override { return m_expected; }

    Result<std::optional<RowBatch>> next() override
    {
        auto batch = m_fetch->next();
        if (!batch && batch.error().kind == Error::Kind::ReadAgain &&
            (m_paging == Paging::ByKey || isUnsupported(batch.error())))
            giveUpPaging();
        if (batch && *batch)
            m_received += static_cast<qint64>((*batch)->size());
        return batch;
    }

    Result<qint64> confirmComplete(qint64 distinctRows) override
    {
        TRY(compareWithCount(distinctRows));
        return 0;
    }

private:
    Result<> compareWithCount(qint64 distinctRows)
    {
        if (m_paging == Paging::ByKey)
            TRY(confirmKeyOrder(distinctRows));
        if (!m_expected || (distinctRows == m_expected && m_paging == Paging::ByKey))
            return {};
        const qint64 before = *m_expected;
        TRY_SET(const std::optional<qint64> recounted, m_feed.count());
        const qint64 after = recounted.value_or(before);
        if (distinctRows == before && after == before)
            return {};

        const QString figures = tr("The service counted %1 rows before the read and %2 after it, and sent %3.")
                                    .arg(formatCount(before), formatCount(after), formatCount(distinctRows));
        // A next link may be an offset, and then each deleted row shifts another out of the read.
        const bool mayHaveShifted = m_paging != Paging::ByKey && after < before;
        // Without a key nothing tells a surplus from rows that came twice.
        const bool mayHaveRepeats = m_feed.selection().set.key.isEmpty();
        if (distinctRows >= std::min(before, after) && !mayHaveShifted && !mayHaveRepeats) {
            m_feed.log(figures + u' ' +
                       (before == after ? tr("Its count is too low.") : tr("Rows changed at the source meanwhile.")));
            return {};
        }
        if (before == after && m_paging == Paging::ByKey)
            giveUpPaging();
        return fail(
            Error::Kind::ReadAgain, figures + u' ' + tr("The read may be incomplete."),
            tr("Run it when the source is quieter. If the count is always off, the service's paging is faulty or "
               "its key is not unique."));
    }

    /// A count that the read has passed proves no more than none.
    Result<> confirmKeyOrder(qint64 distinctRows)
    {
        Result<> outcome;
        if (m_received > distinctRows)
            outcome =
                fail(Error::Kind::ReadAgain, tr("The service sent keys twice, so it does not keep to their order."));
        else if (!m_expected || distinctRows > *m_expected)
            outcome = confirmOrder(m_feed, m_lastRange);
        if (!outcome && outcome.error().kind == Error::Kind::ReadAgain)
            giveUpPaging();
        return outcome;
    }
    template <class Read>
    ParallelFetch::Job job(const Read& read)
    {
        return [this, read](HttpClient& http, const ParallelFetch::Deliver& deliver) {
            Feed feed(http, m_feed.selection());
            Result<> outcome = read(feed, deliver);
            if (feed.sawDateOffset() && !m_loggedDateOffset.exchange(true))
                feed.log(tr("Some dates came with a time zone offset. Their milliseconds were taken as UTC."));
            return outcome;
        };
    }

    void giveUpPaging() { m_best = m_paging == Paging::ByKey ? Paging::ByOrderedLinks : Paging::ByLinks; }

    void logStart(size_t ranges) const
    {

        QString way = tr("Reading by next links and offsets.");
        if (m_paging == Paging::ByKey)
            way = ranges == 1 ? tr("Reading in key order.") : tr("Reading %1 key ranges in parallel.").arg(ranges);
        m_feed.log(describeCount(m_expected) + u' ' + way);
    }

    HttpClient& m_http;
    Feed m_feed;
    Paging& m_best;
    Paging m_paging;
    std::optional<qint64> m_expected;
    qint64 m_received = 0;
    KeysRead m_lastRange;
    std::atomic_bool m_loggedDateOffset = false;
    std::optional<ParallelFetch> m_fetch; ///< Last, since its jobs use the other members.
};

} // namespace

Result<std::unique_ptr<Cursor>> openCursor(HttpClient& http, const Selection& selection, std::optional<qint64> limit,
                                           Paging& best)
{
    auto cursor = std::make_unique<ODataCursor>(http, selection, best);
    TRY(cursor->start(limit));
    return cursor;
}

} // namespace decant::odata
