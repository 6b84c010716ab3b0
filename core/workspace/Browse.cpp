// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"

#include "core/transform/Mapper.h"
#include "core/workspace/Connect.h"

#include <set>

namespace decant {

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

qint64 LiveRows::size() const
{
    size_t rows = 0;
    for (const RowBatch& batch : batches)
        rows += batch.size();
    return static_cast<qint64>(rows);
}

Result<std::shared_ptr<const LiveRows>> readLive(const Workspace& workspace, Id systemId, const QString& entity,
                                                 const QStringList& fields, qint64 limit, const Cancel& cancel)
{
    if (limit < 1 || limit > LiveRows::highestCount)
        return invalid(tr("A preview shows from 1 to %1 rows.").arg(formatCount(LiveRows::highestCount)));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    auto rows = std::make_shared<LiveRows>();
    TRY_SET(rows->entity, source->describe(entity));
    TRY_SET(const Table table, defaultTable(rows->entity, fields));
    rows->fields = fieldsToRead(table, rows->entity);

    TRY_SET(const std::unique_ptr<Cursor> cursor,
            source->read({.entity = rows->entity.locator, .fields = rows->fields, .limit = limit}));
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, cursor->next());
        if (!batch)
            return rows;
        rows->batches.push_back(std::move(*batch));
    }
}

Result<> showLive(const LiveRows& rows, const QStringList& fields, RowSink& sink)
{
    Table table;
    for (const QString& name : fields.isEmpty() ? namesIn(rows.entity.fields) : fields) {
        TRY_SET(const Field field, rows.entity.field(name));
        table.columns.push_back({.name = field.name, .field = field.name, .type = field.type});
    }
    return showMapped(rows, table, sink);
}

Result<> showMapped(const LiveRows& rows, const Table& table, RowSink& sink)
{
    TRY_SET(Mapper mapper, Mapper::create(table, rows.entity, rows.fields));
    sink.begin(table.columns);
    for (const RowBatch& batch : rows.batches)
        for (const MappedRow& row : mapper.map(batch))
            sink.add({table.columns, row.values, row.asSent});
    return {};
}

qint64 countRepeatedKeys(const RowSet& mapped)
{
    std::set<std::vector<std::optional<QString>>> keys;
    for (const auto& row : mapped.rows) {
        std::vector<std::optional<QString>> key;
        for (size_t i = 0; i < row.size(); ++i)
            if (mapped.columns[i].isKey)
                key.push_back(row[i].text);
        if (key.empty())
            return 0;
        keys.insert(key);
    }
    return std::ssize(mapped.rows) - std::ssize(keys);
}

QHash<QString, FieldSample> sampleFields(const LiveRows& rows)
{
    constexpr qsizetype mostValues = 3;
    constexpr size_t longestValue = 120;
    QHash<QString, FieldSample> samples;
    const auto rowCount = static_cast<double>(rows.size());
    for (qsizetype cell = 0; cell < rows.fields.size() && rowCount > 0; ++cell) {
        FieldSample& sample = samples[rows.fields[cell]];
        for (const RowBatch& batch : rows.batches) {
            for (size_t i = 0; i < batch.size(); ++i) {
                const std::string_view text = batch.row(i)[cell].text();
                if (text.empty())
                    continue;
                ++sample.filled;
                if (sample.values.size() < mostValues) {
                    sample.values << toQString(text.substr(0, longestValue)).simplified();
                    sample.values.removeDuplicates();
                }
            }
        }
        sample.filled /= rowCount;
    }
    return samples;
}

} // namespace decant
