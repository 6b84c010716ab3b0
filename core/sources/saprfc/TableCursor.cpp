// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/TableCursor.h"

#include "core/base/KeyText.h"
#include "core/sources/Records.h"
#include "core/sources/http/ParallelFetch.h"
#include "core/sources/saprfc/TableReader.h"

#include <set>

namespace decant::saprfc {

namespace {

qint64 rowsPerRange(const TableReader& reader)
{
    return std::clamp<qint64>(80'000 / static_cast<qint64>(reader.width()), 500, 10'000);
}

struct Range {
    KeySpan span;
    bool isCut = false;         ///< It is small enough to read.
    std::optional<qint64> rows; ///< As many as its keys showed.
    bool isGuess = false;       ///< Its size rests on the source's sorting.
};

Query queryFor(const QStringList& fields, const KeySpan& span)
{
    const std::optional<Key> after = keyIn(span.after);
    const std::optional<Key> upTo = keyIn(span.upTo);
    return Query::allOf({after ? keyAfter(fields, *after) : Query(), upTo ? keyUpTo(fields, *upTo) : Query()});
}

/// Cuts a span into ranges, as they are asked for. Each starts where the last ended, and the source compares the keys,
/// so together they hold every row in whatever order it sends them.
class Ranges {
public:
    Ranges(const TableReader& reader, const KeySpan& span, bool trustsSorting)
        : m_reader(reader),
          m_size(rowsPerRange(reader)),
          m_trustsSorting(trustsSorting),
          m_open{{span, reader.key().isEmpty()}}
    {
    }

    Result<std::optional<Range>> next(HttpClient& http)
    {
        while (!m_open.empty()) {
            const Range first = m_open.front();
            m_open.pop_front();
            if (first.isCut)
                return first;
            TRY_SET(const std::vector<Range> parts,
                    m_trustsSorting ? cutByPlace(http, first.span) : cutByKeys(http, first.span));
            m_open.insert(m_open.begin(), parts.begin(), parts.end());
        }
        return std::nullopt;
    }

private:
    static constexpr qint64 mostKeys = 200'000;

    Result<std::vector<Key>> keysIn(HttpClient& http, const KeySpan& span, TableCall call) const
    {
        call.filter = queryFor(m_reader.key(), span);
        TRY_SET(std::vector<Key> keys, m_reader.keys(http, call));
        if (const std::optional<Key> after = keyIn(span.after); after && std::ranges::count(keys, *after) > 0)
            return fail(tr("SAP ignores the conditions on the key of %1.").arg(m_reader.shape().table.name));
        return keys;
    }

    /// Asks only for the key that ends the next range.
    Result<std::vector<Range>> cutByPlace(HttpClient& http, const KeySpan& span) const
    {
        TRY_SET(const std::vector<Key> last, keysIn(http, span, {.most = 1, .skip = m_size - 1, .isSorted = true}));
        if (last.empty())
            return std::vector<Range>{{span, true, std::nullopt, true}};
        if (!canBeNamed(last.front()))
            return cutByKeys(http, span);
        const QString end = toQString(keyText(last.front()));
        return std::vector<Range>{{{span.after, end}, true, m_size, true}, {{end, span.upTo}}};
    }

    /// Keys that are too many to read at once serve as a sample, by which the span is cut into a few.
    Result<std::vector<Range>> cutByKeys(HttpClient& http, const KeySpan& span) const
    {
        TRY_SET(std::vector<Key> keys, keysIn(http, span, {.most = mostKeys}));
        std::ranges::sort(keys, [this](const Key& a, const Key& b) { return isBefore(a, b); });
        const bool areAll = std::ssize(keys) < mostKeys;
        const qint64 step = areAll ? m_size : mostKeys / 4;
        std::vector<Range> parts{{span, areAll, std::ssize(keys)}};
        for (qint64 end = step, cut = 0; end < std::ssize(keys) + (areAll ? 0 : 1); end += step) {
            const QString key = toQString(keyText(keys[end - 1]));
            if (!canBeNamed(keys[end - 1]) || key == span.upTo)
                continue;
            parts.back().span.upTo = key;
            parts.back().rows = end - std::exchange(cut, end);
            parts.push_back({{key, span.upTo}, areAll, std::ssize(keys) - end});
        }
        if (parts.size() == 1 && !areAll)
            parts.front() = {span, true};
        return parts;
    }

    bool isBefore(const Key& a, const Key& b) const
    {
        const auto [left, right] = std::ranges::mismatch(a, b);
        if (left == a.end())
            return false;
        if (isNumber(findNamed(m_reader.shape().table.fields, m_reader.key()[left - a.begin()])->type()))
            return toQString(**left).toDouble() < toQString(**right).toDouble();
        return *left < *right;
    }

    const TableReader& m_reader;
    qint64 m_size;
    bool m_trustsSorting;
    std::deque<Range> m_open;
};

class TableCursor : public Cursor {
public:
    TableCursor(HttpClient& http, TableReader reader, const KeySpan& span)
        : m_reader(std::move(reader)),
          m_start{.way = m_reader.key().isEmpty() ? QString() : way(), .spans = {span}},
          m_ranges(m_reader, span, m_reader.shape().function.canSort),
          m_reached(span.after),
          m_fetch(http.session(), std::vector<ParallelFetch::Job>(http.session()->connection().system.parallel,
                                                                  std::bind_front(&TableCursor::work, this)))
    {
    }

    static QString way() { return u"key ranges"_s; }

    Position position() const override { return m_start; }

    QString method() const override
    {
        return m_reader.key().isEmpty() ? tr("Reading in one call, for want of a key.")
                                        : tr("Reading key ranges with %1.").arg(m_reader.shape().function.name);
    }

    Result<std::optional<RowBatch>> next() override { return m_fetch.next(); }
    /// SAP gives no count. Each range was read whole, and checked against its keys.
    Result<qint64> confirmComplete(qint64) override { return 0; }

private:
    Result<> work(HttpClient& http, const ParallelFetch::Deliver& deliver)
    {
        while (true) {
            std::unique_lock planning(m_planning);
            TRY_SET(const std::optional<Range> range, m_ranges.next(http));
            planning.unlock();
            if (!range)
                return {};
            TRY(read(http, *range, deliver));
            const std::scoped_lock lock(m_marking);
            m_done.insert(range->span.after, range->span.upTo);
            while (!m_done.value(m_reached).isEmpty())
                m_reached = m_done.take(m_reached);
        }
    }

    Result<> read(HttpClient& http, Range range, const ParallelFetch::Deliver& deliver)
    {
        constexpr int mostTries = 4;
        const Query part = queryFor(m_reader.key(), range.span);
        for (int tries = 0; tries < mostTries; ++tries) {
            TRY_SET(std::optional<RowBatch> batch,
                    m_reader.rows(http, part, range.isGuess ? 4 * rowsPerRange(m_reader) : 0));
            if (!batch)
                return readByKeys(http, range.span, deliver);
            if (range.rows && range.rows != std::ssize(*batch)) {
                TRY_SET(const std::vector<Key> keys, m_reader.keys(http, {.filter = part}));
                range.rows = std::ssize(keys);
            }
            if (range.rows && range.rows != std::ssize(*batch))
                continue;
            if (const std::scoped_lock lock(m_marking); !m_reached.isEmpty())
                batch->bookmark = {0, m_reached};
            return deliver(std::move(*batch));
        }
        return fail(Error::Kind::ReadAgain,
                    tr("SAP keeps sending other rows of %1 than it has keys.").arg(m_reader.shape().table.name),
                    tr("Run it when the source is quieter."));
    }

    /// For a range that is larger than the source's sorting said.
    Result<> readByKeys(HttpClient& http, const KeySpan& span, const ParallelFetch::Deliver& deliver)
    {
        for (Ranges ranges(m_reader, span, false);;) {
            TRY_SET(const std::optional<Range> range, ranges.next(http));
            if (!range)
                return {};
            TRY(read(http, *range, deliver));
        }
    }

    const TableReader m_reader;
    const Position m_start;
    std::mutex m_planning;
    Ranges m_ranges;
    std::mutex m_marking;
    QString m_reached;              ///< All ranges up to this key have been delivered.
    QHash<QString, QString> m_done; ///< The later ones that have, from start to end.
    ParallelFetch m_fetch;          ///< Last, since its jobs use the other members.
};

Result<std::vector<RowBatch>> glance(HttpClient& http, const TableReader& reader, qint64 count)
{
    std::vector<RowBatch> batches;
    if (reader.isOneCall()) {
        TRY_SET(batches.emplace_back(), reader.firstRows(http, count));
        return batches;
    }
    TRY_SET(const std::vector<Key> keys, reader.keys(http, {.most = count, .isSorted = true}));
    if (!std::ranges::all_of(keys, canBeNamed))
        return invalid(tr("The keys of %1 are too long to ask for, so only fewer fields can be previewed.")
                           .arg(reader.shape().table.name));
    return reader.rowsWith(http, keys);
}

} // namespace

Result<std::unique_ptr<Cursor>> readRows(HttpClient& http, const ReadRequest& request)
{
    TRY_SET(TableReader reader, TableReader::of(http, request));
    if (request.limit && !request.order.empty())
        return cannotSort(request.entity);
    if (request.limit && *request.limit <= rowsPerRange(reader)) {
        TRY_SET(std::vector<RowBatch> batches, glance(http, reader, *request.limit));
        return cursorOver(std::move(batches));
    }
    if (request.resumeFrom && request.resumeFrom->way != TableCursor::way())
        return cannotResume();
    const KeySpan span = request.resumeFrom ? request.resumeFrom->spans.at(0) : KeySpan();
    return limited(std::make_unique<TableCursor>(http, std::move(reader), span), request.limit);
}

Result<std::vector<RowBatch>> readRowsByKey(HttpClient& http, const ReadRequest& request, std::span<const Key> keys)
{
    TRY_SET(const TableReader reader, TableReader::of(http, request));
    std::vector<size_t> cells;
    for (const QString& name : reader.key())
        cells.push_back(request.fields.indexOf(name));
    std::set<Key> missing;
    std::vector<Key> asked;
    for (const Key& key : keys) {
        Key stored;
        for (const QString& name : reader.key()) {
            const std::optional<std::string>& part = key[stored.size()];
            stored.push_back(part ? findNamed(reader.shape().table.fields, name)->stored(*part) : std::nullopt);
        }
        if (canBeNamed(stored) && missing.insert(key).second)
            asked.push_back(std::move(stored));
    }
    TRY_SET(std::vector<RowBatch> batches, reader.rowsWith(http, asked));
    for (RowBatch& batch : batches)
        batch.keepIf([&](std::span<const Cell> row) { return missing.erase(keyOf(row, cells)) > 0; });
    batches.push_back({.deleted = {missing.begin(), missing.end()}});
    return batches;
}

} // namespace decant::saprfc
