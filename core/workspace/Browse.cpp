// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"

#include "core/sources/CompleteRead.h"
#include "core/sources/Reading.h"
#include "core/transform/Mapper.h"
#include "core/workspace/Connect.h"

namespace decant {
namespace {

/// Copies rows that meet the filter until `wanted` are kept, so that no page is held for one row.
void keepMatches(const RowBatch& batch, RowFilter& filter, qint64 wanted, RowBatch& kept)
{
    for (size_t i = 0; i < batch.size() && std::ssize(kept) < wanted; ++i)
        if (filter.holds(batch.row(i)))
            for (const Cell& cell : batch.row(i))
                kept.cells.push_back(cell.keptIn(kept.arena));
}

/// Gives the number of rows that the source sent.
Result<qint64> collect(Source& source, const Reading& reading, qint64 wanted, RowBatch& kept)
{
    kept = {.width = static_cast<size_t>(reading.request.fields.size())};
    RowFilter filter(reading.pushdown.local, reading.request.fields);
    TRY_SET(const std::unique_ptr<Cursor> cursor, source.read(reading.request));
    qint64 received = 0;
    while (std::ssize(kept) < wanted) {
        TRY_SET(const std::optional<RowBatch> batch, cursor->next());
        if (!batch)
            break;
        received += std::ssize(*batch);
        keepMatches(*batch, filter, wanted, kept);
    }
    return received;
}

/// A source that pages badly cuts a preview short without a sign, so its count has to agree, or all rows are read.
Result<> proveEnd(Source& source, const Reading& reading, qint64 received, qint64 wanted, RowBatch& kept)
{
    TRY_SET(const std::optional<qint64> counted, source.count(reading.request));
    if (counted == received)
        return {};
    RowBatch all{.width = kept.width};
    RowFilter filter(reading.pushdown.local, reading.request.fields);
    for (CompleteRead read(source, reading.request); std::ssize(all) < wanted;) {
        TRY_SET(const std::optional<RowBatch> batch, read.next());
        if (!batch)
            break;
        keepMatches(*batch, filter, wanted, all);
    }
    if (all.size() <= kept.size())
        return {};
    if (!reading.request.order.empty())
        return fail(tr("The source cannot page through its rows in this order."), tr("Leave the order out."));
    kept = std::move(all);
    return {};
}

} // namespace

Result<std::vector<EntitySummary>> searchEntities(const Workspace& workspace, Id systemId, const QString& search,
                                                  const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    return source->entities(search);
}

Result<Entity> describeEntity(const Workspace& workspace, Id systemId, const QString& entity, const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    return source->describe(entity);
}

Result<std::shared_ptr<const LiveRows>> readLive(const Workspace& workspace, Id systemId, const QString& entity,
                                                 const LiveRequest& request, const Cancel& cancel)
{
    constexpr qint64 mostRowsSearched = 1'000'000;
    const qint64 limit = request.limit;
    if (limit < 1 || limit > LiveRows::highestCount)
        return invalid(tr("A preview shows from 1 to %1 rows.").arg(formatCount(LiveRows::highestCount)));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    auto rows = std::make_shared<LiveRows>();
    TRY_SET(rows->entity, source->describe(entity));
    TRY_SET(rows->entity, withWalks(*source, rows->entity, request.fields + request.walks));
    TRY_SET(const Table table, defaultTable(rows->entity, request.fields));
    TRY_SET(const Calendar calendar, workspace.calendar());
    TRY_SET(Reading reading, prepareReading(*source, rows->entity, fieldsToRead(table, rows->entity) + request.walks,
                                            {request.query}, calendar));
    rows->fields = reading.request.fields;

    // Where Decant applies part of the filter, it takes more rows from the source to find enough.
    for (qint64 asked = limit;; asked = std::min(asked * 20, mostRowsSearched)) {
        reading.request.limit = asked;
        TRY_SET(const qint64 received, collect(*source, reading, limit, rows->batch));
        if (request.provesEnd && rows->size() < limit && received < asked)
            TRY(proveEnd(*source, reading, received, limit, rows->batch));
        if (rows->size() == limit || received < asked)
            return rows;
        rows->gaveUp = asked == mostRowsSearched;
        if (rows->gaveUp)
            return rows;
    }
}

Result<> showLive(const LiveRows& rows, const QStringList& fields, RowSink& sink)
{
    Table table;
    for (const QString& name : fields.isEmpty() ? rows.entity.ownFields() : fields) {
        TRY_SET(const Field field, rows.entity.field(name));
        table.columns.push_back({.name = field.name, .field = field.name, .type = field.type});
    }
    return showMapped(rows, table, sink);
}

Result<> showMapped(const LiveRows& rows, const Table& table, RowSink& sink)
{
    TRY_SET(Mapper mapper, Mapper::create(table, rows.entity, rows.fields));
    sink.begin(table.columns);
    TRY_SET(const std::span<const MappedRow> mapped, mapper.map(rows.batch));
    for (const MappedRow& row : mapped)
        sink.add({table.columns, row.values, row.asSent});
    return {};
}

QHash<QString, FieldSample> sampleFields(const LiveRows& rows)
{
    constexpr qsizetype mostValues = 3;
    constexpr size_t longestValue = 120;
    QHash<QString, FieldSample> samples;
    const auto rowCount = static_cast<double>(rows.size());
    for (qsizetype cell = 0; cell < rows.fields.size() && rowCount > 0; ++cell) {
        FieldSample& sample = samples[rows.fields[cell]];
        for (size_t i = 0; i < rows.batch.size(); ++i) {
            const std::string_view text = rows.batch.row(i)[cell].text();
            if (text.empty())
                continue;
            ++sample.filled;
            if (sample.values.size() < mostValues) {
                sample.values << toQString(text.substr(0, longestValue)).simplified();
                sample.values.removeDuplicates();
            }
        }
        sample.filled /= rowCount;
    }
    return samples;
}

} // namespace decant
