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

/// A query without a window of sys_created_on would search every shard for every page. Each span ends with its
/// window's end in place of an id, and the first of several is for the rows without that time.
Result<std::vector<KeySpan>> createdWindows(HttpClient& http, const Selection& selection, qint64 rows)
{
    const QString created = u"sys_created_on"_s;
    TRY_SET(const auto oldest, valueAt(http, selection, {created, false}, 0));
    TRY_SET(const auto newest, valueAt(http, selection, {created, true}, 0));
    const std::optional<Moment> from = oldest ? parseDateTime(*oldest) : std::nullopt;
    const std::optional<Moment> until = newest ? parseDateTime(*newest) : std::nullopt;
    if (!from || !until)
        return std::vector<KeySpan>(1);

    const qint64 windows = std::clamp<qint64>(rows / TableApi::firstPageSize / 2, 2, mostWindows);
    std::vector<KeySpan> spans(windows + 1);
    Arena arena;
    for (qint64 window = 1; window < windows; ++window)
        spans[window].upTo =
            toQString(formatDateTime({from->seconds + (until->seconds - from->seconds) * window / windows, {}}, arena));
    return spans;
}

Query windowOf(std::span<const KeySpan> spans, size_t index)
{
    const QString created = u"sys_created_on"_s;
    if (index == 0)
        return spans.size() == 1 ? Query() : Query::where(created, Operator::Empty, {});
    const auto bound = [&](Operator op, const QString& end) {
        return end.isEmpty() ? Query() : Query::where(created, op, end.toStdString());
    };
    return Query::allOf(
        {bound(Operator::GreaterOrEqual, spans[index - 1].upTo), bound(Operator::Less, spans[index].upTo)});
}

class TableCursor : public Cursor {
public:
    TableCursor(HttpClient& http, TableRead read) : m_http(http), m_read(std::move(read)), m_api(http, m_read.selection)
    {
    }

    Result<> start()
    {
        if (!m_read.limit)
            TRY(plan());
        const ParallelFetch::Job job = std::bind_front(&TableCursor::readRanges, this);
        const auto threads = std::min<size_t>(m_start.spans.size(), m_http.session()->connection().system.parallel);
        m_fetch.emplace(m_http.session(), std::vector<ParallelFetch::Job>(threads, job));
        return {};
    }

    Position position() const override { return m_start; }

    QString method() const override
    {
        if (m_read.shape == Shape::Table)
            return describeSpans(m_start.spans.size());
        return m_read.shape == Shape::View ? tr("Reading by offset.")
                                           : tr("Reading a rotated table by its creation time.");
    }

    Result<std::optional<RowBatch>> next() override { return m_fetch->next(); }

    /// Each range has proven its end, so what is missing from both counts is hidden.
    Result<qint64> confirmComplete(qint64 distinctRows) override
    {
        const bool isByOffset = m_read.shape == Shape::View;
        if (!m_start.expected || (distinctRows == m_start.expected && !isByOffset))
            return 0;
        TRY_SET(const std::optional<qint64> recounted, m_api.count({}));
        const qint64 after = recounted.value_or(*m_start.expected);
        if (after != *m_start.expected) {
            const QString figures =
                tr("The instance counted %1 rows before the read and %2 after it, and sent %3.")
                    .arg(formatCount(*m_start.expected), formatCount(after), formatCount(distinctRows));
            if (isByOffset && after < *m_start.expected)
                return fail(Error::Kind::ReadAgain, figures + u' ' + tr("The read may be incomplete."),
                            tr("Run it when the source is quieter."));
            m_http.session()->connection().log(figures + u' ' + tr("Rows changed at the source meanwhile."));
        }
        return std::max<qint64>(std::min(*m_start.expected, after) - distinctRows, 0);
    }

private:
    Result<> plan()
    {
        if (m_read.resumeFrom) {
            m_start = *m_read.resumeFrom;
            return m_start.way == nameOf(m_read.shape) ? Result<>() : cannotResume();
        }
        TRY_SET(m_start.expected, m_api.count({}));
        if (m_read.shape == Shape::Table) {
            TRY_SET(m_start.spans, idSpans(m_http, m_read.selection, m_start.expected.value_or(0)));
        } else if (m_read.shape == Shape::RotatedTable &&
                   m_start.expected.value_or(INT_MAX) > TableApi::firstPageSize) {
            TRY_SET(m_start.spans, createdWindows(m_http, m_read.selection, m_start.expected.value_or(0)));
        }
        return {};
    }

    Range rangeAt(size_t index) const
    {
        const KeySpan& span = m_start.spans[index];
        const std::optional<Key> after = keyIn(span.after);
        Range range{.after = after ? after->front() : std::nullopt,
                    .order = m_read.order,
                    .limit = m_read.limit,
                    .isShort = m_start.expected && m_start.expected < TableApi::firstPageSize,
                    .offset = m_read.offset + (m_read.shape == Shape::View ? m_start.offset : 0)};
        if (m_read.shape == Shape::RotatedTable)
            range.scope = windowOf(m_start.spans, index);
        else if (const std::optional<Key> upTo = keyIn(span.upTo))
            range.scope = keyUpTo({idField()}, *upTo);
        return range;
    }

    Result<> readRanges(HttpClient& http, const ParallelFetch::Deliver& deliver)
    {
        TableApi api(http, m_read.selection, m_start.expected.value_or(0));
        for (size_t index = m_nextRange++; index < m_start.spans.size(); index = m_nextRange++) {
            TRY(readRange(api, rangeAt(index), [&](RowBatch rows) {
                if (rows.bookmark)
                    rows.bookmark->span = index;
                return deliver(std::move(rows));
            }));
        }
        return {};
    }

    HttpClient& m_http;
    const TableRead m_read;
    TableApi m_api;
    Position m_start{.way = nameOf(m_read.shape), .spans = {{}}};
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
