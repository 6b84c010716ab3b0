// SPDX-License-Identifier: MIT
#include "core/workspace/Dependents.h"

#include "core/workspace/Filters.h"
#include "core/workspace/Marts.h"
#include "core/workspace/Views.h"

namespace decant {
namespace {

bool serves(const Table& table, const Lookup& lookup)
{
    return std::ranges::count(table.columns, lookup.matchColumnId, &Column::id) > 0 &&
           std::ranges::count(table.columns, lookup.valueColumnId, &Column::id) > 0;
}

Result<> checkSchedule(const Schedule& schedule, const Table& before, const Extraction& edited)
{
    const auto& [model, table] = edited;
    const Result<QString> meant = inSourceFields(schedule.query, before, model.entity);
    if (meant && inSourceFields(schedule.query, table, model.entity).value_or(QString()) != *meant)
        return invalid(tr("The query of the schedule %1 names a column that this would change.").arg(schedule.name),
                       tr("Write it as %1 first.").arg(*meant));
    for (const Column& column : before.columns) {
        const Column* now = findNamed(table.columns, column.name);
        if ((!now || now->id != column.id) && !findNamed(model.entity.fields, column.name) &&
            schedule.queryScript.contains(column.name, Qt::CaseInsensitive))
            return invalid(
                tr("The query script of the schedule %1 names the column %2.").arg(schedule.name, column.name),
                tr("Have it name the field %1 first.").arg(column.field));
    }
    return {};
}

} // namespace

Result<> checkLookups(const Catalog& catalog, const Table& table)
{
    for (const Column& column : table.columns) {
        const Lookup& lookup = column.conversions.lookup;
        if (lookup.tableId == 0)
            continue;
        if (const Result<Table> other = catalog.get<Table>(lookup.tableId); !other || !serves(*other, lookup))
            return invalid(tr("What %1 looks up is gone.").arg(column.name), tr("Choose its lookup again."));
    }
    for (QList<Id> reached = table.lookupTables(), open = reached; !open.isEmpty();) {
        if (reached.contains(table.id))
            return invalid(tr("The lookups of %1 lead back to it, so it could never be loaded first.").arg(table.name),
                           tr("Look the values up in a second table over the same model."));
        TRY_SET(const Table other, catalog.get<Table>(open.takeLast()));
        QList<Id> further = other.lookupTables();
        further.removeIf([&](Id id) { return reached.contains(id); });
        reached << further;
        open << further;
    }
    return {};
}

Result<> checkDependents(const Catalog& catalog, const Table& before, const Extraction& edited)
{
    TRY(checkViewsKeepColumns(catalog, before, edited.table));
    TRY(checkMartsKeep(catalog, before, edited.table));
    if (before.columns == edited.table.columns)
        return {};
    TRY_SET(const std::vector<Table> tables, catalog.all<Table>());
    for (const Table& other : tables)
        for (const Column& column : other.columns)
            if (const Lookup& lookup = column.conversions.lookup;
                lookup.tableId == before.id && !serves(edited.table, lookup))
                return invalid(tr("%1.%2 looks up a column that this would remove.").arg(other.name, column.name),
                               tr("Change that lookup first."));
    TRY_SET(const std::vector<Schedule> schedules, catalog.all<Schedule>());
    for (const Schedule& schedule : schedules)
        if (std::ranges::count(schedule.tableIds, before.id) > 0)
            TRY(checkSchedule(schedule, before, edited));
    return {};
}

Result<> checkRemovable(const Catalog& catalog, const QSet<Id>& tableIds)
{
    TRY_SET(const std::vector<Table> tables, catalog.all<Table>());
    for (const Table& other : tables)
        for (const Column& column : other.columns)
            if (!tableIds.contains(other.id) && tableIds.contains(column.conversions.lookup.tableId))
                return invalid(
                    tr("%1.%2 looks values up in a table that this would remove.").arg(other.name, column.name),
                    tr("Change that lookup first."));
    for (const Table& table : tables)
        if (tableIds.contains(table.id))
            TRY(checkMartsKeep(catalog, table, {}));
    return {};
}

} // namespace decant
