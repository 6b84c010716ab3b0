// SPDX-License-Identifier: MIT
#include "core/sources/join/JoinedRead.h"

#include "core/base/Hash.h"
#include "core/base/KeyText.h"
#include "core/sources/Records.h"

#include <QTemporaryFile>

#include <future>
#include <set>

namespace decant {

namespace {

/// Counts the different keys of a read, on the disk, so that memory does not grow with them.
class KeyCount {
public:
    Result<> add(const RowBatch& batch, std::span<const size_t> cells)
    {
        std::vector<std::int64_t> hashes(batch.size());
        for (size_t line = 0; line < batch.size(); ++line) {
            Hash hash;
            for (const size_t cell : cells)
                hash.add(cell, batch.row(line)[cell].text());
            hashes[line] = cells.empty() ? m_added++ : hash.value();
        }
        const QByteArrayView bytes(std::as_bytes(std::span(hashes)));
        if ((!m_file.isOpen() && !m_file.open()) || m_file.write(bytes.data(), bytes.size()) != bytes.size() ||
            !m_file.flush())
            return failure();
        return {};
    }

    Result<qint64> total()
    {
        if (m_file.size() == 0)
            return 0;
        void* mapped = m_file.map(0, m_file.size());
        if (!mapped)
            return failure();
        const std::span hashes(static_cast<std::int64_t*>(mapped), m_file.size() / sizeof(std::int64_t));
        std::ranges::sort(hashes);
        return std::ssize(hashes) - std::ssize(std::ranges::unique(hashes));
    }

private:
    Failure failure() const { return fail(tr("Cannot use a temporary file: %1.").arg(m_file.errorString())); }

    QTemporaryFile m_file;
    std::int64_t m_added = 0;
};

Result<std::vector<RowBatch>> drained(Cursor& cursor)
{
    std::vector<RowBatch> batches;
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, cursor.next());
        if (!batch)
            return batches;
        batches.push_back(std::move(*batch));
    }
}

Result<Reading> readingOf(Source& source, const JoinShape& shape, size_t index, const ReadRequest& request)
{
    const JoinShape::Part& part = shape.parts[index];
    Reading reading{{.entity = part.entity, .fields = part.entity.key + part.join.targetFields}};
    QStringList wanted = request.fields;
    for (const JoinShape::Part& each : shape.parts)
        wanted << each.join.fields;
    for (const QString& name : wanted)
        if (const JoinShape::Origin origin = shape.origins.value(name); origin.part == index)
            reading.request.fields << origin.field;
    TRY_SET(reading.pushdown, source.pushDown(part.entity, part.filter));
    reading.request.fields << reading.pushdown.local.fields();
    reading.request.fields.removeDuplicates();
    std::vector<Query> terms{reading.pushdown.sent};
    for (const Query& term : request.filter.conjuncts())
        if (shape.partOf(term) == index)
            terms.push_back(shape.inOwnNames(term));
    reading.request.filter = Query::allOf(terms);
    return reading;
}

} // namespace

Result<JoinedRead> JoinedRead::of(Source& source, const JoinShape& shape, const ReadRequest& request, bool mayTurn)
{
    JoinedRead read;
    read.m_source = &source;
    read.m_fields = request.fields;
    read.m_key = shape.entity.key;
    for (const QString& name : request.fields)
        TRY(shape.entity.field(name));
    std::vector<JoinStep::Setup> parts(shape.parts.size());
    const auto cellOf = [&](const QString& name) {
        const JoinShape::Origin origin = shape.origins.value(name);
        return parts[origin.part].offset + parts[origin.part].reading.request.fields.indexOf(origin.field);
    };
    for (size_t index = 0; index < parts.size(); ++index) {
        const Join& join = shape.parts[index].join;
        JoinStep::Setup& part = parts[index];
        TRY_SET(part.reading, readingOf(source, shape, index, request));
        part.offset = std::exchange(read.m_width, read.m_width + part.reading.request.fields.size());
        part.fields = join.targetFields;
        part.keepsUnmatched = join.kind == Join::Kind::Left;
        part.comesInOrder = index == 1 && join.fields.front() == shape.parts.front().entity.key.value(0);
        std::ranges::transform(join.fields, std::back_inserter(part.cells), cellOf);
    }
    std::ranges::transform(request.fields, std::back_inserter(read.m_cells), cellOf);

    const std::vector<Query> terms = request.filter.conjuncts();
    if (mayTurn && !terms.empty() &&
        std::ranges::all_of(terms, [&](const Query& term) { return shape.partOf(term) == 1U; })) {
        parts[0].fields = shape.parts[1].join.fields;
        for (const QString& field : parts[1].fields)
            parts[0].cells.push_back(parts[1].offset + parts[1].reading.request.fields.indexOf(field));
        std::swap(parts[0], parts[1]);
    }
    read.m_leading = parts.front().reading;
    read.m_leadingOffset = parts.front().offset;
    read.m_steps.assign(parts.begin() + 1, parts.end());
    return read;
}

WideStream JoinedRead::joined(const Pages& leading, bool isAll) const
{
    const auto filter = std::make_shared<RowFilter>(m_leading.pushdown.local, m_leading.request.fields);
    WideStream stream = [leading, filter, width = m_width,
                         offset = m_leadingOffset]() -> Result<std::optional<WideRows>> {
        TRY_SET(std::optional<RowBatch> batch, leading());
        if (!batch)
            return std::nullopt;
        WideRows rows{width};
        const RowBatch& kept = *rows.batches.emplace_back(std::make_shared<RowBatch>(std::move(*batch)));
        for (size_t i = 0; i < kept.size(); ++i)
            if (filter->holds(kept.row(i)))
                std::ranges::copy(kept.row(i), rows.cells.insert(rows.cells.end(), width, Cell::null()) +
                                                   static_cast<std::ptrdiff_t>(offset));
        return rows;
    };
    for (JoinStep::Setup setup : m_steps) {
        setup.readsAhead = isAll;
        setup.comesInOrder &= isAll && m_leading.request.filter.selectsEverything();
        stream = [step = std::make_shared<JoinStep>(*m_source, std::move(setup), stream)] { return step->next(); };
    }
    return stream;
}

RowBatch JoinedRead::narrowed(const WideRows& rows) const
{
    std::vector<Cell> cells;
    cells.reserve(rows.size() * m_cells.size());
    for (size_t line = 0; line < rows.size(); ++line)
        for (const size_t cell : m_cells)
            cells.push_back(rows.row(line)[cell]);
    return recordedBatch(m_fields, cells);
}

std::vector<size_t> JoinedRead::leadingKeyCells() const
{
    std::vector<size_t> cells(m_leading.request.entity.key.size());
    std::iota(cells.begin(), cells.end(), 0);
    return cells;
}

Result<std::unique_ptr<Cursor>> JoinedRead::all() const
{
    TRY_SET(const std::shared_ptr<Cursor> cursor, m_source->read(m_leading.request));
    const Pages leading = [cursor, keys = std::make_shared<KeyCount>(), cells = leadingKeyCells(),
                           hasEnded = false]() mutable -> Result<std::optional<RowBatch>> {
        TRY_SET(std::optional<RowBatch> batch, hasEnded ? std::nullopt : cursor->next());
        if (batch) {
            TRY(keys->add(*batch, cells));
        } else if (!std::exchange(hasEnded, true)) {
            TRY_SET(const qint64 distinct, keys->total());
            TRY(cursor->confirmComplete(distinct));
        }
        return batch;
    };
    const QString method = tr("Reading %1, and for each page its partners.").arg(m_leading.request.entity.name);
    // Each page's records are written while the one before it is loaded.
    return std::make_unique<StreamCursor>(
        method,
        [read = std::make_shared<JoinedRead>(*this), stream = joined(leading, true),
         ahead = std::make_shared<std::future<RowBatch>>()]() -> Result<std::optional<RowBatch>> {
            TRY_SET(std::optional<WideRows> rows, stream());
            std::future<RowBatch> ready = std::exchange(
                *ahead, rows ? std::async(std::launch::async, &JoinedRead::narrowed, read, std::move(*rows))
                             : std::future<RowBatch>());
            if (ready.valid())
                return ready.get();
            return rows ? std::optional(RowBatch()) : std::nullopt;
        });
}

Result<std::vector<WideRows>> JoinedRead::joinedNow(std::vector<RowBatch> leading, qint64 enough) const
{
    const std::shared_ptr<Cursor> pages = cursorOver(std::move(leading));
    const WideStream stream = joined([pages] { return pages->next(); }, false);
    std::vector<WideRows> all;
    while (enough > 0) {
        TRY_SET(std::optional<WideRows> rows, stream());
        if (!rows)
            break;
        enough -= std::ssize(*rows);
        all.push_back(std::move(*rows));
    }
    return all;
}

/// An inner join drops rows, so ever more of the leading ones are read until enough are left.
Result<std::unique_ptr<Cursor>> JoinedRead::first(qint64 count, const std::vector<SortKey>& order) const
{
    constexpr qint64 mostInMemory = 100'000;
    ReadRequest request = m_leading.request;
    request.order = order;
    for (request.limit = count; *request.limit <= mostInMemory; *request.limit *= 8) {
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source->read(request));
        TRY_SET(std::vector<RowBatch> leading, drained(*cursor));
        std::map<const char*, size_t> places; // By where the first cell's text lies, which a join does not move.
        for (RowBatch& batch : leading) {
            for (size_t line = 0; line < batch.size(); ++line) {
                Cell& cell = batch.cells[line * batch.width];
                cell = cell.keptIn(batch.arena);
                places.emplace(cell.text().data(), places.size());
            }
        }
        TRY_SET(const std::vector<WideRows> pages,
                joinedNow(std::move(leading), order.empty() ? count : mostInMemory * 10));
        std::vector<std::span<const Cell>> rows;
        for (const WideRows& page : pages)
            for (size_t line = 0; line < page.size(); ++line)
                rows.push_back(page.row(line));
        if (std::ssize(rows) < count && std::ssize(places) >= request.limit)
            continue;
        std::ranges::stable_sort(rows, {},
                                 [&](std::span<const Cell> row) { return places[row[m_leadingOffset].text().data()]; });
        WideRows sorted{m_width};
        for (const std::span<const Cell> row : std::span(rows).first(std::min<size_t>(rows.size(), count)))
            std::ranges::copy(row, std::back_inserter(sorted.cells));
        std::vector<RowBatch> batches;
        batches.push_back(narrowed(sorted));
        return cursorOver(std::move(batches));
    }
    if (!order.empty())
        return cannotSort(request.entity);
    TRY_SET(std::unique_ptr<Cursor> cursor, all());
    return limited(std::move(cursor), count);
}

Result<std::vector<RowBatch>> JoinedRead::withKeys(std::span<const Key> keys) const
{
    const std::vector<size_t> leadingCells = leadingKeyCells();
    const auto startOf = [&](const Key& key) { return Key(key.begin(), key.begin() + std::ssize(leadingCells)); };
    std::set<Key> asked;
    std::ranges::transform(keys, std::inserter(asked, asked.end()), startOf);
    TRY_SET(std::vector<RowBatch> leading,
            m_source->readKeys(m_leading.request, std::vector(asked.begin(), asked.end())));
    std::set<Key> answered;
    for (const RowBatch& batch : leading) {
        answered.insert(batch.deleted.begin(), batch.deleted.end());
        for (size_t line = 0; line < batch.size(); ++line)
            answered.insert(keyOf(batch.row(line), leadingCells));
    }
    std::set<Key> missing;
    std::ranges::copy_if(keys, std::inserter(missing, missing.end()),
                         [&](const Key& key) { return answered.contains(startOf(key)); });
    std::vector<size_t> cells;
    for (const QString& name : m_key)
        cells.push_back(m_fields.indexOf(name));

    TRY_SET(const std::vector<WideRows> pages, joinedNow(std::move(leading), std::numeric_limits<qint64>::max()));
    std::vector<RowBatch> batches;
    for (const WideRows& page : pages)
        batches.emplace_back(narrowed(page)).keepIf([&](std::span<const Cell> row) {
            return missing.erase(keyOf(row, cells)) > 0;
        });
    batches.push_back({.deleted = {missing.begin(), missing.end()}});
    return batches;
}

} // namespace decant
