// SPDX-License-Identifier: MIT
#include "core/store/Reader.h"

#include "core/query/Resolve.h"
#include "core/store/DisplayViews.h"
#include "core/store/Schema.h"
#include "core/store/Where.h"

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

/// The columns as the display view gives them: a label is text, whatever the type of its value.
Table labelledTable(const Applied& applied)
{
    Table table = applied.table;
    const Entity entity = entityOf(applied);
    for (size_t i = 0; i < table.columns.size(); ++i)
        if (!entity.fields[i].choices.empty())
            table.columns[i].type = FieldType::Text;
    return table;
}

Result<QString> orderFor(const Table& table, const std::vector<SortKey>& keys, bool descending)
{
    QStringList terms;
    for (const SortKey& key : keys) {
        TRY_SET(const Column column, columnOf(table, key.field));
        const QString name = quoted(column.name);
        terms << (column.type == FieldType::Text ? Where::folded(name) : name) +
                     (key.descending ? u" DESC"_s : QString());
    }
    const QStringList keyColumns = schema::keyTerms(table);
    for (const QString& column : keyColumns.isEmpty() ? QStringList{"_id"} : keyColumns)
        terms << column + (descending ? u" DESC"_s : QString());
    return terms.join(", ");
}

Result<qint64> readTable(sqlite::Database& database, const Applied& applied, const RowRequest& request, RowSink& sink)
{
    const bool fromView = request.labels && applied.model.entity.isOnInstance;
    const Table table = fromView ? labelledTable(applied) : applied.table;
    std::vector<Column> columns = request.columns.isEmpty() ? table.columns : std::vector<Column>();
    if (request.showsMarks && !columns.empty() && table.loading.vanished == Loading::Vanished::Mark)
        columns.insert(columns.begin(), *columnOf(table, u"_deleted_at"_s));
    for (const QString& name : request.columns) {
        TRY_SET(columns.emplace_back(), columnOf(table, name));
    }
    QStringList selected;
    for (const Column& column : columns)
        selected << quoted(column.name);

    TRY_SET(Filter filter, resolveFilter(request.query, entityOf(applied), request.calendar));
    if (!request.sortBy.isEmpty())
        filter.order.insert(filter.order.begin(), {request.sortBy, request.descending});
    TRY_SET(const QString order, orderFor(table, filter.order, request.descending));
    const Where where(database, filter.query);
    const QString matching = u"%1 WHERE %2"_s.arg(quoted(table.name), where.sql());
    const QString shown = quoted(fromView ? displayViewName(table.name) : table.name);

    QString source = fromView && !filter.query.selectsEverything()
                         ? u"%1 WHERE _id IN (SELECT _id FROM %2)"_s.arg(shown, matching)
                         : u"%1 WHERE %2"_s.arg(shown, where.sql());
    // A page is picked by id first, so that skipping and sorting do not carry whole rows along.
    if (request.limit || request.offset > 0)
        source = u"%1 WHERE _id IN (SELECT _id FROM %2 ORDER BY %3 LIMIT %4 OFFSET %5)"_s.arg(
            shown, source, order, QString::number(request.limit.value_or(-1)), QString::number(request.offset));
    TRY_SET(sqlite::Statement rows,
            database.prepare(u"SELECT %1, _as_sent FROM %2 ORDER BY %3"_s.arg(selected.join(", "), source, order)));

    sink.begin(columns);
    std::vector<Value> values(columns.size());
    TRY(rows.forEach([&](const sqlite::Statement& row) {
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = row.value(static_cast<int>(i));
        sink.add({columns, values, row.value(static_cast<int>(values.size()))});
    }));
    if (!request.count || filter.query.selectsEverything())
        return applied.freshness.rows;
    return database.integer("SELECT count(*) FROM " + matching);
}

} // namespace

Entity entityOf(const Applied& applied)
{
    Entity entity{.name = applied.table.name, .isUntyped = applied.model.entity.isUntyped};
    for (const Column& column : applied.table.columns) {
        const Field* source = column.isCopy() ? findNamed(applied.model.entity.fields, column.field) : nullptr;
        Field& field = entity.fields.emplace_back(source ? *source : Field{.label = column.name});
        field.name = column.name;
        field.type = column.type;
        field.isLost = false;
    }
    for (const Column& own : schema::ownColumns())
        entity.fields.push_back({own.name, own.name, own.type});
    return entity;
}

Result<RowsRead> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink)
{
    RowsRead read;
    TRY(copy.database().read([&]() -> Result<> {
        TRY_SET(std::optional<Applied> applied, copy.applied(tableId));
        if (!applied)
            return fail(tr("The copy does not hold this table yet."), tr("Run it."));
        read.applied = std::move(*applied);
        TRY_SET(read.matching, readTable(copy.database(), read.applied, request, sink));
        return {};
    }));
    return read;
}

} // namespace decant
