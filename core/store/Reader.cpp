// SPDX-License-Identifier: MIT
#include "core/store/Reader.h"

#include "core/store/Schema.h"

namespace decant {
namespace {

using sqlite::quoted;

Result<Column> columnOf(const Table& table, const QString& name)
{
    const std::vector<Column> own = schema::ownColumns();
    for (const auto* columns : {&table.columns, &own})
        if (const Column* column = findNamed(*columns, name))
            return *column;
    return invalid(tr("%1 has no column %2.").arg(table.name, name), suggestName(name, namesIn(table.columns)));
}

Result<QString> orderFor(const Table& table, const RowRequest& request)
{
    QStringList terms = schema::keyColumns(table);
    if (terms.isEmpty())
        terms << u"_id"_s;
    if (!request.sortBy.isEmpty()) {
        TRY_SET(const Column column, columnOf(table, request.sortBy));
        terms.prepend(quoted(column.name));
        terms.removeDuplicates();
    }
    return request.descending ? terms.join(" DESC, ") + " DESC" : terms.join(", ");
}

Result<> readTable(sqlite::Database& database, const Table& table, const RowRequest& request, RowSink& sink)
{
    std::vector<Column> columns = request.columns.isEmpty() ? table.columns : std::vector<Column>();
    for (const QString& name : request.columns) {
        TRY_SET(columns.emplace_back(), columnOf(table, name));
    }
    QStringList selected;
    for (const Column& column : columns)
        selected << quoted(column.name);
    TRY_SET(const QString order, orderFor(table, request));

    // A page is picked by id first, so that skipping and sorting do not carry whole rows along.
    const QString name = quoted(table.name);
    const QString page =
        request.limit || request.offset > 0
            ? u"WHERE _id IN (SELECT _id FROM %1 ORDER BY %2 LIMIT %3 OFFSET %4)"_s.arg(
                  name, order, QString::number(request.limit.value_or(-1)), QString::number(request.offset))
            : QString();
    TRY_SET(sqlite::Statement rows, database.prepare(u"SELECT %1, _as_sent FROM %2 %3 ORDER BY %4"_s.arg(
                                        selected.join(", "), name, page, order)));

    sink.begin(columns);
    std::vector<Value> values(columns.size());
    return rows.forEach([&](const sqlite::Statement& row) {
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = row.value(static_cast<int>(i));
        sink.add({columns, values, row.value(static_cast<int>(values.size()))});
    });
}

} // namespace

Result<Applied> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink)
{
    std::optional<Applied> applied;
    TRY(copy.database().read([&]() -> Result<> {
        TRY_SET(applied, copy.applied(tableId));
        if (!applied)
            return fail(tr("The copy does not hold this table yet."), tr("Run it."));
        return readTable(copy.database(), applied->table, request, sink);
    }));
    return std::move(*applied);
}

} // namespace decant
