// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/ReadLoop.h"

#include "core/base/KeyText.h"
#include "core/sources/Repeats.h"
#include "core/sources/Source.h"
#include "core/sources/servicenow/QueryText.h"

namespace decant::servicenow {
namespace {

/// The page size that an instance is taken to allow before any page has shown more.
constexpr qint64 assumedWindow = 100;
constexpr qint64 overlapAtResume = 200;

class ReadLoop {
public:
    ReadLoop(TableApi& api, const Range& range, const ParallelFetch::Deliver& deliver)
        : m_api(api),
          m_range(range),
          m_deliver(deliver),
          m_after(range.order.empty() ? range.after : std::nullopt),
          m_seam(range.order.empty() ? std::nullopt : range.after),
          m_idCell(api.idCell()),
          m_repeats(range.isMetadata ? std::vector<size_t>() : std::vector{m_idCell})
    {
    }

    Result<> read()
    {
        while (true) {
            const Slice slice = nextSlice();
            TRY_SET(Page page, m_api.page(slice));
            TRY_SET(const bool isDone, page.rows.size() > 0 ? take(page) : stepOverHidden(slice, page));
            if (isDone)
                return m_seam ? cannotResume() : Result<>();
        }
    }

private:
    Slice nextSlice() const
    {
        Slice slice{.filter = Query::allOf(
                        {m_range.scope, m_after ? Query::where(idField(), Operator::Greater, m_after) : Query()}),
                    .order = m_range.order,
                    .offset = m_offset,
                    .withCount = m_range.isMetadata || m_range.isShort || m_endIsNear};
        if (slice.order.empty())
            slice.order = {{idField()}};
        if (m_range.limit && !m_isInHiddenRows)
            slice.limit = *m_range.limit - m_delivered;
        return slice;
    }

    Result<bool> take(Page& page)
    {
        RowBatch& rows = page.rows;
        const auto received = static_cast<qint64>(rows.size());
        const QString& table = m_api.selection().table;
        for (size_t i = 0; i < rows.size() && !m_range.isMetadata; ++i)
            if (!rows.row(i)[m_idCell].hasValue())
                return fail(tr("The instance sent rows of %1 without their sys_id.").arg(table),
                            tr("A field ACL hides it from this user, who needs to read it."));
        // By offset, windows that overlap can rightly show the same few readable rows.
        const bool isRepeat = m_repeats.sawBefore(rows);
        if (isRepeat && (m_offset == 0 || received == page.limit))
            return fail(
                tr("The instance repeats a page of %1, so it ignores the paging condition, and the end of the data "
                   "cannot be proven.")
                    .arg(table));

        m_longest = std::max(m_longest, received);
        const bool isLast = page.total && m_offset + received >= *page.total;
        advance(rows, isRepeat || m_isInHiddenRows ? stepOver(windowOf(page)) : 0);
        m_endIsNear = received < page.limit / 2 || !m_range.order.empty();
        m_isInHiddenRows = false;
        mark(rows);
        if (m_range.limit)
            dropRowsNotToShow(rows);
        m_delivered += static_cast<qint64>(rows.size());
        TRY(m_deliver(std::move(rows)));
        return isLast || (m_range.limit && m_delivered >= *m_range.limit);
    }

    /// How many of the instance's rows, hidden ones too, the page has surely covered. The instance may cap pages below
    /// the limit, so only a length that it has sent is sure.
    qint64 windowOf(const Page& page) const
    {
        return std::min(m_longest == 0 ? assumedWindow : std::max(m_longest, TableApi::smallestPage), page.limit);
    }

    /// The overlap absorbs rows deleted meanwhile.
    static qint64 stepOver(qint64 window) { return window - window / 10; }

    void advance(const RowBatch& rows, qint64 leastStep)
    {
        // The last row in the instance's order, which ignores case and is not that of the bytes.
        const std::string_view last = rows.row(rows.size() - 1)[m_idCell].text();
        if (m_range.order.empty() && fitsInQuery(last)) {
            m_after = last;
            m_offset = 0;
        } else {
            // Hidden rows count towards the offset, so this may read rows again but never passes one.
            m_offset += std::max(static_cast<qint64>(rows.size()), leastStep);
        }
    }

    void mark(RowBatch& rows)
    {
        for (size_t i = 0; m_seam && i < rows.size(); ++i)
            if (rows.row(i)[m_idCell].text() == *m_seam)
                m_seam.reset();
        const std::string last(rows.row(rows.size() - 1)[m_idCell].text());
        if (!m_seam && (fitsInQuery(last) || !m_range.order.empty()))
            rows.bookmark = {.lastKey = toQString(keyText({last})),
                             .offset = std::max<qint64>(m_offset - overlapAtResume, 0)};
    }

    /// A preview has no stage that would merge a row that came twice.
    void dropRowsNotToShow(RowBatch& rows)
    {
        qint64 room = *m_range.limit - m_delivered;
        rows.keepIf([&](std::span<const Cell> row) {
            const Cell& id = row[m_idCell];
            return (!id.hasValue() || m_shown.emplace(id.text()).second) && room-- > 0;
        });
    }

    Result<bool> stepOverHidden(const Slice& slice, const Page& page)
    {
        std::optional<qint64> total = page.total;
        if (!slice.withCount) {
            TRY_SET(total, m_api.count(slice.filter));
        }
        if (!total && !m_range.limit)
            return fail(
                tr("The instance gives no count for %1, so the end of its data is not proven: an empty page may "
                   "only be rows that ACLs hide.")
                    .arg(m_api.selection().table));
        const qint64 window = windowOf(page);
        if (m_offset + window >= total.value_or(0))
            return true;
        m_offset += stepOver(window);
        m_endIsNear = m_isInHiddenRows = true;
        return false;
    }

    TableApi& m_api;
    const Range& m_range;
    const ParallelFetch::Deliver& m_deliver;
    std::optional<std::string> m_after;
    std::optional<std::string> m_seam; ///< The last row of an earlier read by offset, until it has come again.
    size_t m_idCell;
    Repeats m_repeats;
    std::unordered_set<std::string> m_shown;
    qint64 m_offset = m_range.offset;
    qint64 m_longest = 0;
    qint64 m_delivered = 0;
    bool m_endIsNear = false; ///< Then the next page brings the count, which spares a request.
    bool m_isInHiddenRows = false;
};

} // namespace

Result<> readRange(TableApi& api, const Range& range, const ParallelFetch::Deliver& deliver)
{
    return ReadLoop(api, range, deliver).read();
}

Result<std::vector<Record>> readRecords(HttpClient& http, const QString& table, const QStringList& fields,
                                        const Query& filter, std::optional<qint64> limit)
{
    Selection selection{.table = table, .fields = {{idField()}}, .filter = filter};
    for (const QString& name : fields)
        selection.fields.push_back({name});
    TableApi api(http, selection);
    std::vector<Record> records;
    TRY(readRange(api, {.limit = limit, .isMetadata = true}, [&](RowBatch rows) {
        for (size_t i = 0; i < rows.size(); ++i) {
            Record& record = records.emplace_back();
            for (size_t cell = 0; cell < rows.width; ++cell)
                if (!rows.row(i)[cell].isAbsent())
                    record.insert(selection.fields[cell].name, toQString(rows.row(i)[cell].text()));
        }
        return Result<>();
    }));
    return records;
}

} // namespace decant::servicenow
