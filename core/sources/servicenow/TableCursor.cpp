// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/TableCursor.h"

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
Result<std::vector<Range>> idRanges(HttpClient& http, const Selection& selection, qint64 rows)
{
    // Deep offsets are slow. In a table that large the ids are generated, and even over their first digits.
    constexpr qint64 deepestOffset = 2'000'000;
    const qint64 parts = std::min<qint64>(http.session()->connection().system.parallel, rows / TableApi::firstPageSize);
    std::vector<Range> ranges(1);
    for (qint64 part = 1; part < parts; ++part) {
        TRY_SET(const auto named,
                rows <= deepestOffset ? valueAt(http, selection, {idField()}, rows * part / parts - 1) : std::nullopt);
        const std::string end = named.value_or(QByteArray::number(256 * part / parts, 16).toStdString());
        if (end == ranges.back().after || (!named && end < ranges.back().after))
            continue;
        ranges.back().scope = Query::where(idField(), Operator::LessOrEqual, end);
        ranges.push_back({.after = end});
    }
    return ranges;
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
        if (!m_read.limit) {
            TRY_SET(m_expected, m_api.count({}));
            if (m_read.shape != Shape::View) {
                const auto split = m_read.shape == Shape::RotatedTable ? createdWindows : idRanges;
                TRY_SET(m_ranges, split(m_http, m_read.selection, m_expected.value_or(0)));
            }
            logStart();
        }
        const auto job = [this](HttpClient& http, const ParallelFetch::Deliver& deliver) -> Result<> {
            TableApi api(http, m_read.selection, m_expected.value_or(0));
            for (size_t index = m_nextRange++; index < m_ranges.size(); index = m_nextRange++)
                TRY(readRange(api, m_ranges[index], deliver));
            return {};
        };
        const auto threads = std::min<size_t>(m_ranges.size(), m_http.session()->connection().system.parallel);
        m_fetch.emplace(m_http.session(), std::vector<ParallelFetch::Job>(threads, job));
        return {};
    }

    std::optional<qint64> expectedRows() const override { return m_expected; }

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
    void logStart() const
    {
        QString way = m_ranges.size() == 1 ? tr("Reading in key order.")
                                           : tr("Reading %1 key ranges in parallel.").arg(m_ranges.size());
        if (m_read.shape != Shape::Table)
            way = m_read.shape == Shape::View ? tr("Reading by offset.")
                                              : tr("Reading a rotated table by its creation time.");
        m_http.session()->connection().log(describeCount(m_expected) + u' ' + way);
    }

    HttpClient& m_http;
    const TableRead m_read;
    TableApi m_api;
    std::optional<qint64> m_expected;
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
