// SPDX-License-Identifier: MIT
#include "core/workspace/Indexing.h"

#include "core/catalog/Indexes.h"
#include "core/store/DisplayViews.h"
#include "core/store/Where.h"

namespace decant {
namespace {

bool isIndexed(const Column& column, const Table& table)
{
    return indexLedBy(column, table) || leadsKey(column, table);
}

/// The columns whose indexes could serve the query: all of an OR, since one scan is as slow as many.
QStringList servingColumns(const Query& query)
{
    if (query.kind == Query::Kind::Condition)
        return Where::canUseIndex(query.condition) ? QStringList{query.condition.field} : QStringList();
    std::vector<Query> terms = query.terms;
    std::ranges::stable_partition(terms, [](const Query& term) {
        return term.kind == Query::Kind::Condition && term.condition.op == Operator::Equal &&
               term.condition.type != FieldType::Boolean;
    });
    QStringList columns;
    for (const Query& term : terms) {
        const QStringList own = servingColumns(term);
        if (own.isEmpty() && query.kind == Query::Kind::Any)
            return {};
        columns << own;
    }
    return columns;
}

} // namespace

QString IndexAdvice::text() const
{
    return column.isEmpty() ? tr("A search index would make this quicker.")
                            : tr("An index on %1 would make this quicker.").arg(column);
}

Result<std::optional<IndexAdvice>> adviseIndex(const Workspace& workspace, Id tableId, RowRequest request)
{
    TRY_SET(request.calendar, workspace.calendar());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const Applied applied, storedTable(copy, tableId));
    TRY_SET(const Criteria criteria, criteriaOf(request, entityOf(applied)));
    const Table& table = applied.table;
    if (!criteria.search.isEmpty() && !table.hasSearchIndex)
        return IndexAdvice();

    for (const QString& name : servingColumns(criteria.query))
        if (const Column* column = findNamed(table.columns, name); column && !isIndexed(*column, table))
            return IndexAdvice{column->name};
    const Column* sorted =
        criteria.order.size() == 1 ? findNamed(table.columns, criteria.order.front().field) : nullptr;
    if (sorted && !isIndexed(*sorted, table) && !(criteria.labels && hasLabels(applied, *sorted)))
        return IndexAdvice{sorted->name};
    return std::nullopt;
}

Result<> takeAdvice(const Workspace& workspace, Id tableId, const IndexAdvice& advice, const Cancel& cancel)
{
    TRY_SET(Extraction edited, loadExtraction(workspace, tableId));
    if (advice.column.isEmpty())
        edited.table.hasSearchIndex = true;
    else
        TRY(addIndex(edited.table, {advice.column}));
    TRY(saveTable(workspace, edited, cancel));
    return {};
}

} // namespace decant
