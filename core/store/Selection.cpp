// SPDX-License-Identifier: MIT
#include "core/store/Selection.h"

#include "core/store/DisplayViews.h"
#include "core/store/Schema.h"
#include "core/store/SearchIndex.h"

namespace decant {
namespace {

using sqlite::quoted;
using sqlite::Statement;
using Ids = RowSelection::Ids;

Result<> collect(Statement& statement, Ids& ids)
{
    return statement.forEach([&](const Statement& row) { ids.push_back(row.integer(0)); });
}

Result<Ids> idsFrom(sqlite::Database& database, const QString& sql)
{
    Ids ids;
    TRY_SET(Statement statement, database.prepare(sql));
    TRY(collect(statement, ids));
    return ids;
}

} // namespace

RowSelection::RowSelection(sqlite::Database& database, const Applied& applied, const Criteria& criteria)
    : m_database(database), m_applied(applied), m_criteria(criteria), m_order(applied, criteria)
{
}

Result<std::unique_ptr<RowSelection>> RowSelection::make(sqlite::Database& database, const Applied& applied,
                                                         const Criteria& criteria)
{
    auto selection = std::make_unique<RowSelection>(database, applied, criteria);
    const Where& where = selection->m_where.emplace(database, criteria.query, &applied.table);
    TRY_SET(const QString found, searchCondition(database, applied.table, criteria.search));
    selection->m_rows = u"%1 t WHERE %2 AND %3"_s.arg(quoted(applied.table.name), where.sql(), found);
    return selection;
}

Result<qint64> RowSelection::count()
{
    return m_criteria.selectsEverything() ? m_applied.freshness.rows
                                          : m_database.integer("SELECT count(*) FROM " + m_rows);
}

Result<std::optional<Ids>> RowSelection::few(qint64 most)
{
    TRY_SET(const Ids unsorted,
            idsFrom(m_database, u"SELECT _id FROM %1 LIMIT %2"_s.arg(m_rows, QString::number(most + 1))));
    if (std::ssize(unsorted) > most)
        return std::nullopt;
    QStringList list;
    for (const qint64 id : unsorted)
        list << QString::number(id);
    TRY_SET(Ids ids, idsFrom(m_database, u"SELECT _id FROM %1 t NOT INDEXED WHERE _id IN (%2) ORDER BY %3"_s.arg(
                                             quoted(m_applied.table.name), list.join(u','), m_order.sql())));
    return ids;
}

QString RowSelection::sliceSql(qint64 offset, qint64 limit, bool backwards) const
{
    return u"SELECT _id FROM %1 ORDER BY %2 LIMIT %3 OFFSET %4"_s.arg(m_rows, m_order.sql(backwards),
                                                                      QString::number(limit), QString::number(offset));
}

Result<Ids> RowSelection::slice(qint64 offset, qint64 limit, bool backwards)
{
    TRY_SET(Ids ids, idsFrom(m_database, sliceSql(offset, limit, backwards)));
    if (backwards)
        std::ranges::reverse(ids);
    return ids;
}

Result<Ids> RowSelection::behind(qint64 id, qint64 limit, bool backwards)
{
    TRY_SET(Statement edge,
            m_database.prepare(
                u"SELECT %1 FROM %2 t WHERE _id = ?"_s.arg(m_order.terms(), quoted(m_applied.table.name)), {id}));
    TRY(edge.step());
    std::vector<Value> values(edge.width());
    for (int i = 0; Value & value : values)
        value = edge.value(i++);

    Ids ids;
    for (const QString& condition : m_order.behind(values, backwards)) {
        if (std::ssize(ids) == limit)
            break;
        TRY_SET(Statement part,
                m_database.prepare(u"SELECT _id FROM %1 AND %2 ORDER BY %3 LIMIT %4"_s.arg(
                    m_rows, condition, m_order.sql(backwards), QString::number(limit - std::ssize(ids)))));
        for (int i = 0; const Value& value : values)
            part.bind(++i, value);
        TRY(collect(part, ids));
    }
    if (backwards)
        std::ranges::reverse(ids);
    return ids;
}

Result<RowSelection::Reader> RowSelection::readerInto(RowSink& sink, bool labels)
{
    const Table& table = m_applied.table;
    const std::vector<Column> own = schema::ownColumns();
    std::vector<Column> columns;
    QStringList selected;
    for (const QString& name : m_criteria.columns.isEmpty() ? namesIn(table.columns) : m_criteria.columns) {
        const Column* mapped = findNamed(table.columns, name);
        Column& column = columns.emplace_back(mapped ? *mapped : *findNamed(own, name));
        const bool isLabel = labels && hasLabels(m_applied, column);
        selected << (isLabel ? labelOf(table, column) : quoted(name));
        column.type = isLabel ? FieldType::Text : column.type;
    }
    TRY_SET(Statement statement, m_database.prepare(u"SELECT %1, _as_sent FROM %2 t WHERE _id = ?"_s.arg(
                                     selected.join(", "), quoted(table.name))));
    sink.begin(columns);
    return [&sink, columns, one = std::make_shared<Statement>(std::move(statement)),
            values = std::vector<Value>(columns.size())](qint64 id) mutable {
        one->restart({id});
        return one->forEach([&](const Statement& row) {
            for (int i = 0; Value & value : values)
                value = row.value(i++);
            sink.add({columns, values, row.value(row.width() - 1)});
        });
    };
}

Result<> RowSelection::read(const Ids& ids, bool labels, RowSink& sink)
{
    TRY_SET(const Reader reader, readerInto(sink, labels));
    for (const qint64 id : ids)
        TRY(reader(id));
    return {};
}

Result<> RowSelection::readSlice(qint64 offset, std::optional<qint64> limit, RowSink& sink)
{
    constexpr qint64 mostSortedAfterwards = 5000;
    TRY_SET(const std::optional<Ids> all, m_criteria.selectsEverything() ? std::nullopt : few(mostSortedAfterwards));
    if (all) {
        const auto first = all->begin() + std::min<qint64>(offset, std::ssize(*all));
        return read({first, first + std::min<qint64>(limit.value_or(mostSortedAfterwards), all->end() - first)},
                    m_criteria.labels, sink);
    }
    TRY_SET(Statement ids, m_database.prepare(sliceSql(offset, limit.value_or(-1), false)));
    TRY_SET(const Reader reader, readerInto(sink, m_criteria.labels));
    while (true) {
        TRY_SET(const bool hasRow, ids.step());
        if (!hasRow)
            return {};
        TRY(reader(ids.integer(0)));
    }
}

} // namespace decant
