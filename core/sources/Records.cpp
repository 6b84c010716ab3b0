// SPDX-License-Identifier: MIT
#include "core/sources/Records.h"

#include "core/base/Json.h"
#include "core/sources/json/RowReader.h"

namespace decant {

RowBatch recordedBatch(const QStringList& fields, std::span<const Cell> cells)
{
    std::vector<std::string> names(fields.size());
    for (size_t i = 0; i < names.size(); ++i) {
        appendJsonString(names[i], fields[static_cast<qsizetype>(i)].toStdString());
        names[i] += ':';
    }
    RowBatch batch{.width = names.size()};
    batch.cells.reserve(cells.size());
    std::string record;
    for (; !cells.empty(); cells = cells.subspan(batch.width)) {
        record = '{';
        for (size_t i = 0; i < batch.width; ++i) {
            const Cell& cell = batch.cells.emplace_back(cells[i].keptIn(batch.arena));
            if (cell.isAbsent())
                continue;
            record.append(record.size() > 1 ? "," : "").append(names[i]);
            if (cell.isEscaped())
                record.append(1, '"').append(cell.text()).append(1, '"');
            else if (cell.hasValue())
                appendJsonString(record, cell.text());
            else
                record += "null";
        }
        batch.records.push_back(batch.arena.keep(record += '}'));
    }
    return batch;
}

RecordDecoder plainRecordDecoder(const std::vector<Field>& fields)
{
    std::vector<RowReader::Place> places;
    places.reserve(fields.size());
    for (const Field& field : fields)
        places.push_back({{field.name}, FieldType::Text});
    return [reader = std::make_shared<RowReader>(places, RowReader::Dialect())](const QByteArray& records) {
        return reader->parse("{\"rows\":[" + records + "]}", [&](json::document& page) {
            for (json::field member : page.get_object())
                for (const json::value row : member.value().get_array())
                    reader->addRow(row);
        });
    };
}

std::unique_ptr<Cursor> cursorOver(std::vector<RowBatch> batches)
{
    return std::make_unique<StreamCursor>(
        QString(), [all = std::make_shared<std::vector<RowBatch>>(std::move(batches)), next = size_t{0}]() mutable {
            return next < all->size() ? std::optional(std::move((*all)[next++])) : std::nullopt;
        });
}

std::unique_ptr<Cursor> limited(std::unique_ptr<Cursor> cursor, std::optional<qint64> limit)
{
    if (!limit)
        return cursor;
    const std::shared_ptr<Cursor> all = std::move(cursor);
    return std::make_unique<StreamCursor>(
        all->method(), [all, left = *limit]() mutable -> Result<std::optional<RowBatch>> {
            TRY_SET(std::optional<RowBatch> batch, left > 0 ? all->next() : std::nullopt);
            if (batch)
                batch->keepIf([&](std::span<const Cell>) { return left-- > 0; });
            return batch;
        });
}

} // namespace decant
