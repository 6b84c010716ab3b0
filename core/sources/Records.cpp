// SPDX-License-Identifier: MIT
#include "core/sources/Records.h"

#include "core/base/Json.h"
#include "core/sources/json/RowReader.h"

namespace decant {

namespace {

/// Where in the record the cell's text now stands as it is, or 0.
size_t appendMember(std::string& record, const std::string& name, const Cell& cell)
{
    if (cell.isAbsent())
        return 0;
    if (record.size() > 1)
        record += ',';
    const size_t start = record.append(name).size() + 1;
    if (cell.isEscaped())
        record.append(1, '"').append(cell.text()).append(1, '"');
    else if (cell.hasValue())
        appendJsonString(record, cell.text());
    else
        record += "null";
    return cell.hasValue() && !cell.isEscaped() && record.size() == start + cell.text().size() + 1 ? start : 0;
}

} // namespace

RowBatch recordedBatch(const QStringList& fields, std::span<const Cell> cells)
{
    std::vector<std::string> names(fields.size());
    for (size_t i = 0; i < names.size(); ++i) {
        appendJsonString(names[i], fields[static_cast<qsizetype>(i)].toStdString());
        names[i] += ':';
    }
    RowBatch batch{.width = names.size(), .cells = {cells.begin(), cells.end()}};
    batch.records.reserve(batch.size());
    std::string record;
    std::vector<size_t> starts(batch.width);
    for (std::span row(batch.cells); !row.empty(); row = row.subspan(batch.width)) {
        record = '{';
        for (size_t i = 0; i < batch.width; ++i)
            starts[i] = appendMember(record, names[i], row[i]);
        const std::string_view kept = batch.records.emplace_back(batch.arena.keep(record += '}'));
        for (size_t i = 0; i < batch.width; ++i)
            row[i] = starts[i] == 0 ? row[i].keptIn(batch.arena) : Cell(kept.substr(starts[i], row[i].text().size()));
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
