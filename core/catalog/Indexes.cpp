// SPDX-License-Identifier: MIT
#include "core/catalog/Indexes.h"

namespace decant {
namespace {

/// A column of a draft gets its id here, ahead of saving.
int idOf(Column& column, Table& table)
{
    return column.id != 0 ? column.id : (column.id = ++table.lastColumnId);
}

Result<Index> indexOver(const QStringList& names, Table& table)
{
    Index index;
    for (const QString& name : names) {
        Column* column = findNamed(table.columns, name);
        if (!column)
            return invalid(tr("%1 has no column %2.").arg(table.name, name), suggestName(name, namesIn(table.columns)));
        if (index.contains(idOf(*column, table)))
            return invalid(tr("The column %1 is named twice.").arg(column->name));
        index << column->id;
    }
    if (index.isEmpty())
        return invalid(tr("Name the columns of the index."));
    return index;
}

} // namespace

Result<> addIndex(Table& table, const QStringList& columns)
{
    TRY_SET(const Index index, indexOver(columns, table));
    if (std::ranges::count(table.indexes, index) == 0)
        table.indexes.push_back(index);
    return {};
}

Result<> removeIndex(Table& table, const QStringList& columns)
{
    TRY_SET(const Index index, indexOver(columns, table));
    if (std::erase(table.indexes, index) == 0)
        return invalid(tr("%1 has no index over %2.").arg(table.name, columns.join(", ")));
    return {};
}

std::vector<Index> indexesWithin(std::vector<Index> indexes, const Table& table)
{
    std::erase_if(indexes, [&](const Index& index) { return std::ssize(columnsOf(index, table)) < index.size(); });
    return indexes;
}

Result<> checkIndexes(const Table& table)
{
    constexpr size_t mostIndexes = 64;
    if (table.indexes.size() > mostIndexes)
        return invalid(tr("A table has at most %1 indexes, since each slows its runs.").arg(mostIndexes));
    return {};
}

std::vector<Column> columnsOf(const Index& index, const Table& table)
{
    std::vector<Column> columns;
    for (const int id : index)
        if (const auto found = std::ranges::find(table.columns, id, &Column::id); found != table.columns.end())
            columns.push_back(*found);
    return columns;
}

const Index* indexLedBy(const Column& column, const Table& table)
{
    const Index* shortest = nullptr;
    for (const Index& index : table.indexes)
        if (index.startsWith(column.id) && (!shortest || index.size() < shortest->size()))
            shortest = &index;
    return shortest;
}

bool leadsKey(const Column& column, const Table& table)
{
    return column.isKey && std::ranges::find_if(table.columns, &Column::isKey)->name == column.name;
}

bool isFieldIndexed(const Table& table, const QString& field)
{
    return std::ranges::any_of(table.columns,
                               [&](const Column& each) { return each.field == field && indexLedBy(each, table); });
}

void setFieldIndexed(Table& table, const QString& field, bool isOn)
{
    for (Column& column : table.columns) {
        if (column.field != field)
            continue;
        if (!isOn)
            std::erase_if(table.indexes, [&](const Index& index) { return index.startsWith(column.id); });
        else if (!indexLedBy(column, table))
            table.indexes.push_back({idOf(column, table)});
    }
}

} // namespace decant
