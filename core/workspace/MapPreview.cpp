// SPDX-License-Identifier: MIT
#include "core/transform/Mapper.h"
#include "core/workspace/Maps.h"

#include <map>

namespace decant {
namespace {

using Cells = std::vector<RowSet::Shown>;

void note(MapPreview::Finding& finding, const QString& text)
{
    if (finding.rows++ == 0)
        finding.first = text;
}

/// Empty for a row that matches no other.
QStringList keyOf(const Cells& cells, const Table& table)
{
    QStringList key;
    for (size_t i = 0; i < cells.size(); ++i) {
        const QString text = cells[i].text.value_or(QString());
        if (!table.columns[i].isKey)
            continue;
        if (text.isEmpty() && table.rules.emptyKeys == MapRules::EmptyKeys::Insert)
            return {};
        key << (cells[i].text ? u'"' + (table.columns[i].ignoresCase ? text.toCaseFolded() : text) + u'"' : u"NULL"_s);
    }
    return key;
}

void markRepeatedKeys(MapPreview& preview, std::span<const MappedRow> rows, const Table& table)
{
    std::map<QStringList, size_t> firstWith;
    for (size_t row = 0; row < rows.size(); ++row) {
        const QStringList key =
            rows[row].verdict == Verdict::Store ? keyOf(preview.result.rows[row], table) : QStringList();
        const size_t first = firstWith.try_emplace(key, row).first->second;
        if (key.isEmpty() || (rows[first].sourceKey == rows[row].sourceKey && rows[first].hash == rows[row].hash))
            continue;
        note(preview.repeatedKeys, key.join(", "));
        for (size_t column = 0; column < table.columns.size(); ++column)
            for (const size_t each : table.columns[column].isKey ? std::vector{first, row} : std::vector<size_t>())
                preview.result.rows[each][column].problem =
                    tr("The rows %1 and %2 have the same key.").arg(first + 1).arg(row + 1);
    }
}

void addResult(MapPreview& preview, const MappedRow& row)
{
    preview.result.add({preview.result.columns, row.values, row.asSent});
    if (row.verdict == Verdict::Store)
        return;
    Cells& cells = preview.result.rows.back();
    for (RowSet::Shown& cell : cells)
        cell.isLeftOut = true;
    const QString reason = toQString(row.reason);
    if (row.verdict == Verdict::Ignore) {
        ++preview.ignored;
        return;
    }
    note(row.verdict == Verdict::Fail ? preview.failed : preview.rejected, reason);
    cells[row.blamedColumn.value_or(0)].problem = reason;
}

} // namespace

QString MapPreview::text() const
{
    const QString all = formatCount(std::ssize(result.rows));
    if (failed.rows > 0)
        return tr("A script fails for %1 of the %2 sample rows. %3").arg(formatCount(failed.rows), all, failed.first);
    if (repeatedKeys.rows > 0)
        return tr("This key is not unique: %1 of the %2 sample rows repeat one, such as %3.")
            .arg(formatCount(repeatedKeys.rows), all, repeatedKeys.first.left(80));
    QStringList sentences;
    if (ignored > 0)
        sentences << tr("Ignored: %1 of the %2 sample rows.").arg(formatCount(ignored), all);
    if (rejected.rows > 0)
        sentences << tr("Rejected: %1 of the %2 sample rows. The first: %3")
                         .arg(formatCount(rejected.rows), all, rejected.first);
    return sentences.join(u' ');
}

Result<MapPreview> previewMap(const Workspace& workspace, const Extraction& extraction, const LiveRows& sample,
                              const Cancel& cancel, RowSink* stored)
{
    const Entity& entity = extraction.model.entity;
    TRY_SET(const Table table, checked(extraction.table, entity));
    TRY_SET(const System system, workspace.get<System>(extraction.model.systemId));
    // Only lookups write, and only to temporary tables.
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    MapPreview preview;
    const MapContext context{&copy, system.origin(), cancel, [&](const QString& line) { preview.log << line; }, true};
    TRY_SET(Mapper mapper, Mapper::create(table, entity, sample.fields, context));
    if (const Result<> started = mapper.start(); !started)
        return cancel.requested() ? Cancel::failure() : invalid(started.error().text());
    TRY_SET(const std::span<const MappedRow> rows, mapper.map(sample.batch));
    preview.result.begin(table.columns);
    if (stored)
        stored->begin(table.columns);
    for (const MappedRow& row : rows) {
        addResult(preview, row);
        if (stored && row.verdict == Verdict::Store)
            stored->add({table.columns, row.values, row.asSent});
    }
    markRepeatedKeys(preview, rows, table);
    preview.log << mapper.findings();
    if (const Result<> completed = mapper.complete(); !completed)
        preview.log << completed.error().text();

    Table untouched;
    for (const QString& field : table.inputs())
        if (sample.fields.contains(field))
            untouched.columns.push_back({.name = field, .field = field});
    TRY(showMapped(sample, untouched, preview.source));
    return preview;
}

Result<std::shared_ptr<const LiveRows>> sampleFor(const Workspace& workspace, const Extraction& extraction, qint64 rows,
                                                  const Cancel& cancel)
{
    const auto& [model, table] = extraction;
    return readLive(workspace, model.systemId, model.entity.locator,
                    {.fields = fieldsToRead(table, model.entity), .query = table.filter, .limit = rows}, cancel);
}

} // namespace decant
