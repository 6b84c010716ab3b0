// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/TableCursor.h"

#include "core/base/KeyText.h"
#include "core/base/Temporal.h"
#include "core/sources/servicenow/QueryText.h"
#include "core/sources/servicenow/ReadLoop.h"

namespace decant::servicenow {
namespace {

using Shape = TableRead::Shape;

constexpr qint64 probeRows = 25; ///< More than one, since ACLs may hide some.
constexpr qint64 mostWindows = 64;

/// The first readable value of a field at an offset in its order.
Result<std::optional<std::string>> valueAt(HttpClient& http, const Selection& selection, const SortKey& key,
                                           qint64 offset)
{
    TableApi api(http, {selection.table, {{key.field}}, selection.filter});
    TRY_SET(const Page page, api.page({.order = {key}, .offset = offset, .limit = probeRows}));
    for (size_t i = 0; i < page.rows.size(); ++i)
        if (fitsInQuery(page.rows.row(i)[0].text()))
            return std::string(page.rows.row(i)[0].text());
    return std::nullopt;
}

/// The instance names the ends, so ids that share a prefix spread as well as generated ones. The outer ends stay open.
Result<std::vector<KeySpan>> idSpans(HttpClient& http, const Selection& selection, qint64 rows)
{
    // Deep offsets are slow. In a table that large the ids are generated, and even over their first digits.
    constexpr qint64 deepestOffset = 2'000'000;
    const qint64 parts = std::min<qint64>(http.session()->connection().system.parallel, rows / TableApi::firstPageSize);
    std::vector<KeySpan> spans(1);
    for (qint64 part = 1; part < parts; ++part) {
        TRY_SET(const auto named,
                rows <= deepestOffset ? valueAt(http, selection, {idField()}, rows * part / parts - 1) : std::nullopt);
        const QString end = named ? toQString(keyText({named})) : QString::number(256 * part / parts, 16);
        if (end == spans.back().after || (!named && end < spans.back().after))
            continue;
        spans.back().upTo = end;
        spans.push_back({.after = end});
    }
    return spans;
}

Range rangeOf(const KeySpan& span)
{
    const std::optional<Key> after = keyIn(span.after);
    const std::optional<Key> upTo = keyIn(span.upTo);
    return {upTo ? keyUpTo({idField()}, *upTo) : Query(), after ? after->front() : std::nullopt};
}

/// A query without a window of sys_created_on would search every shard for every page.
Result<std::vector<Range>> createdWindows(HttpClient& http, const Selection& selection, qint64 rows)
{
    const QString created = u"sys_created_on"_s;
    TRY_SET(const auto oldest, valueAt(http, selection, {created, false}, 0));
    TRY_SET(const auto newest, valueAt(http, selection, {created, true}, 0));
    const std::optional<Moment> from = oldest ? parseDateTime(*oldest) : std::nullopt;
    const std::optional<Moment> until = newest ? parseDateTime(*newest) : std::nullopt;
    if (!from || !until)
        return std::vector<Range>(1);

    const qint64 windows = std::clamp<qint64>(rows / TableApi::firstPageSize / 2, 2, mostWindows);
    std::vector<Range> ranges{{Query::where(created, Operator::Empty, {})}, {}};
    Arena arena;
    for (qint64 window = 1; window < windows; ++window) {
        const std::string end(
            formatDateTime({from->seconds + (until->seconds - from->seconds) * window / windows, {}}, arena));
        ranges.back().scope = Query::allOf({ranges.back().scope, Query::where(created, Operator::Less, end)});
        ranges.push_back({Query::where(created, Operator::GreaterOrEqual, end)});
    }
    return ranges;
}

class TableCursor : public Cursor {
public:
    TableCursor(HttpClient& http, TableRead read) : m_http(http), m_read(std::move(read)), m_api(http, m_read.selection)
    {
    }

    Result<> start()
    {
        m_ranges = {{.order = m_read.order, .limit = m_read.limit}};
        if (!m_read.limit)
            TRY(plan());
        const ParallelFetch::Job job = std::bind_front(&TableCursor::readRanges, this);
        const auto threads = std::min<size_t>(m_ranges.size(), m_http.session()->connection().system.parallel);
        m_fetch.emplace(m_http.session(), std::vector<ParallelFetch::Job>(threads, job));
        return {};
    }

    Position position() const override { return {m_expected, m_spans}; }

    QString method() const override
    {
        if (m_read.shape == Shape::Table)
            return describeSpans(m_spans.size());
        return m_read.shape == Shape::View ? tr("Reading by offset.")
                                           : tr("Reading a rotated table by its creation time.");
    }

    Result<std::optional<RowBatch>> next() override { return m_fetch->next(); }

    /// Each range has proven its end, so what is missing from both counts is hidden.
    Result<qint64> confirmComplete(qint64 distinctRows) override
    {
        const bool isByOffset = m_read.shape == Shape::View;
        if (!m_expected || (distinctRows == m_expected && !isByOffset))
            return 0;
        TRY_SET(const std::optional<qint64> recounted, m_api.count({}));
        const qint64 after = recounted.value_or(*m_expected);
        if (after != *m_expected) {
            const QString figures = tr("The instance counted %1 rows before the read and %2 after it, and sent %3.")
                                        .arg(formatCount(*m_expected), formatCount(after), formatCount(distinctRows));
            if (isByOffset && after < *m_expected)
                return fail(Error::Kind::ReadAgain, figures + u' ' + tr("The read may be incomplete."),
                            tr("Run it when the source is quieter."));
            m_http.session()->connection().log(figures + u' ' + tr("Rows changed at the source meanwhile."));
        }
        return std::max<qint64>(std::min(*m_expected, after) - distinctRows, 0);
    }

private:
    Result<> plan()
    {
        if (m_read.resumeFrom) {
            m_expected = m_read.resumeFrom->expected;
            m_spans = m_read.resumeFrom->spans;
        } else {
            TRY_SET(m_expected, m_api.count({}));
        }
        if (m_read.shape == Shape::Table && m_spans.empty()) {
            TRY_SET(m_spans, idSpans(m_http, m_read.selection, m_expected.value_or(0)));
        } else if (m_read.shape == Shape::RotatedTable && m_expected.value_or(INT_MAX) > TableApi::firstPageSize) {
            TRY_SET(m_ranges, createdWindows(m_http, m_read.selection, m_expected.value_or(0)));
        }
        if (!m_spans.empty())
            m_ranges.clear();
        std::ranges::transform(m_spans, std::back_inserter(m_ranges), rangeOf);
        m_ranges.front().isShort = m_expected && m_expected < TableApi::firstPageSize;
        return {};
    }

    Result<> readRanges(HttpClient& http, const ParallelFetch::Deliver& deliver)
    {
        TableApi api(http, m_read.selection, m_expected.value_or(0));
        for (size_t index = m_nextRange++; index < m_ranges.size(); index = m_nextRange++) {
            TRY(readRange(api, m_ranges[index], [&](RowBatch rows) {
                const std::string_view last = m_spans.empty() ? "" : rows.row(rows.size() - 1)[api.idCell()].text();
                if (fitsInQuery(last))
                    rows.bookmark = {index, keyText({std::string(last)})};
                return deliver(std::move(rows));
            }));
        }
        return {};
    }

    HttpClient& m_http;
    const TableRead m_read;
    TableApi m_api;
    std::optional<qint64> m_expected;
    std::vector<KeySpan> m_spans; ///< One for each range, where those are ranges of ids.
    std::vector<Range> m_ranges;
    std::atomic_size_t m_nextRange = 0;
    std::optional<ParallelFetch> m_fetch; ///< Last, since its jobs use the other members.
};

} // namespace

Result<std::unique_ptr<Cursor>> openCursor(HttpClient& http, const TableRead& read)
{
    auto cursor = std::make_unique<TableCursor>(http, read);
    TRY(cursor->start());
    return cursor;
}

} // namespace decant::servicenow
