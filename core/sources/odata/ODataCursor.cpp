// SPDX-License-Identifier: MIT
#include "core/sources/odata/ODataCursor.h"

#include "core/base/KeyText.h"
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

    Result<> start(const ReadRequest& request)
    {
        if (request.limit) {
            m_paging = Paging::ByLinks;
            m_start.offset = request.offset.value_or(0);
        } else if (request.resumeFrom) {
            const std::optional<Paging> before = fromName<Paging>(request.resumeFrom->way);
            if (before < m_paging)
                return cannotResume();
            m_best = m_paging = *before;
            m_start = *request.resumeFrom;
        } else {
            TRY_SET(m_start.expected, m_feed.count());
        }
        // Only a count shows that rows without a key have all come once.
        if (!m_feed.selection().set.key.isEmpty() || m_start.expected)
            m_start.way = nameOf(m_paging);
        if (m_paging == Paging::ByKey && m_start.spans.empty()) {
            const int parallel = m_http.session()->connection().system.parallel;
            TRY_SET(m_start.spans, splitKeys(m_http, m_feed.selection(), m_start.expected.value_or(0), parallel));
        }

        std::vector<ParallelFetch::Job> jobs;
        for (size_t index = 0; index < m_start.spans.size() && m_paging == Paging::ByKey; ++index)
            jobs.push_back(job(std::bind_front(&ODataCursor::readSpan, this, index)));
        if (m_paging != Paging::ByKey) {
            m_start.spans.resize(1);
            const LinkPaging paging{m_paging == Paging::ByOrderedLinks, m_start, request.limit};
            jobs.push_back(
                job([paging](Feed& feed, const auto& deliver) { return readByLinks(feed, paging, deliver); }));
        }
        m_fetch.emplace(m_http.session(), jobs);
        return {};
    }

    Position position() const override { return m_start; }

    QString method() const override
    {
        return m_paging == Paging::ByKey ? describeSpans(m_start.spans.size())
                                         : tr("Reading by next links and offsets.");
    }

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
    Result<> readSpan(size_t index, Feed& feed, const ParallelFetch::Deliver& deliver)
    {
        const std::vector<size_t> cells = feed.selection().cellsOf(feed.selection().set.pagingKey());
        TRY_SET(const KeysRead read, readRange(feed, m_start.spans[index], [&](RowBatch rows) {
                    rows.bookmark = {index, toQString(keyText(keyOf(rows.row(rows.size() - 1), cells)))};
                    return deliver(std::move(rows));
                }));
        if (m_start.spans[index].upTo.isEmpty())
            m_lastRange = read;
        return {};
    }

    Result<> compareWithCount(qint64 distinctRows)
    {
        if (m_paging == Paging::ByKey)
            TRY(confirmKeyOrder(distinctRows));
        if (!m_start.expected || (distinctRows == m_start.expected && m_paging == Paging::ByKey))
            return {};
        const qint64 before = *m_start.expected;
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
        else if (!m_start.expected || distinctRows > *m_start.expected)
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

    HttpClient& m_http;
    Feed m_feed;
    Paging& m_best;
    Paging m_paging;
    Position m_start;
    qint64 m_received = 0;
    KeysRead m_lastRange;
    std::atomic_bool m_loggedDateOffset = false;
    std::optional<ParallelFetch> m_fetch; ///< Last, since its jobs use the other members.
};

} // namespace

Result<std::unique_ptr<Cursor>> openCursor(HttpClient& http, const Selection& selection, const ReadRequest& request,
                                           Paging& best)
{
    auto cursor = std::make_unique<ODataCursor>(http, selection, best);
    TRY(cursor->start(request));
    return cursor;
}

} // namespace decant::odata
