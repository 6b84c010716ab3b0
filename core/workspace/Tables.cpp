// SPDX-License-Identifier: MIT
#include "core/workspace/Tables.h"

#include "core/workspace/Dependents.h"
#include "core/workspace/TableChecks.h"

namespace decant {
namespace {

QHash<Id, Listed> byId(const std::vector<Listed>& all)
{
    QHash<Id, Listed> found;
    for (const Listed& each : all)
        found.insert(each.id, each);
    return found;
}

} // namespace

Result<QStringList> extractedEntities(const Workspace& workspace, Id systemId)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    TRY_SET(const std::vector<Listed> models, catalog.list<Model>());
    QStringList names;
    for (const Listed& listed : models) {
        if (listed.parentId != systemId || std::ranges::find(tables, listed.id, &Listed::parentId) == tables.end())
            continue;
        TRY_SET(const Model model, catalog.get<Model>(listed.id));
        names << model.entity.name;
    }
    return names;
}

Result<Extraction> loadExtraction(const Workspace& workspace, Id tableId)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Table table, catalog.get<Table>(tableId));
    TRY_SET(Model model, catalog.get<Model>(table.modelId));
    return Extraction{std::move(model), std::move(table)};
}

Result<FileLock> lockTable(const Workspace& workspace, Id tableId, const QString& name)
{
    TRY_SET(FileLock lock, tryLock(workspace.paths().tableLock(tableId), std::chrono::milliseconds(500)));
    if (!lock)
        return fail(tr("%1 is being extracted.").arg(name), tr("Wait for the run to end, or cancel it."));
    return lock;
}

Result<Table> checkEdit(const Workspace& workspace, Extraction edited, const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Table before, catalog.get<Table>(edited.table.id));
    // A saved filter is in source fields already, whatever the columns are called now.
    if (edited.table.filter == before.filter) {
        TRY(checkMapOf(workspace, edited));
    } else {
        TRY_SET(const std::unique_ptr<Source> source, sourceToCheck(workspace, edited.model, cancel));
        TRY(checkTable(workspace, edited, source.get()));
    }
    TRY(checkDependents(catalog, before, edited));
    return edited.table;
}

Result<Table> saveTable(const Workspace& workspace, Extraction edited, const Cancel& cancel)
{
    Table& table = edited.table;
    TRY_SET(table, checkEdit(workspace, edited, cancel));
    TRY_SET(Table before, workspace.get<Table>(table.id));
    TRY_SET(const FileLock lock, lockTable(workspace, table.id, before.name));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(catalog.transact([&]() -> Result<> {
        TRY(checkNameIsFree(catalog, table));
        TRY(saveDotWalks(catalog, edited));
        return catalog.save(table);
    }));
    if (const Result<> followed = copy.follow(table, edited.model); !followed) {
        std::ignore = catalog.save(before);
        return Failure(followed.error());
    }
    return table;
}

Result<bool> awaitsRun(const Workspace& workspace, const Table& table)
{
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const std::optional<Applied> applied, copy.applied(table.id));
    return applied && (!applied->table.mapsLike(table) || applied->table.filter != table.filter);
}

Result<std::vector<TableStatus>> listTables(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    TRY_SET(const std::vector<Listed> models, catalog.list<Model>());
    TRY_SET(const std::vector<Listed> systems, catalog.list<System>());
    TRY_SET(const std::vector<Run> runs, catalog.runs({.onlyLatestOfEachTable = true}));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const auto freshness, copy.freshness());

    const QHash<Id, Listed> modelOf = byId(models);
    const QHash<Id, Listed> systemOf = byId(systems);
    QHash<Id, std::optional<Run>> lastRunOf;
    for (const Run& run : runs)
        lastRunOf.insert(run.tableId, run);
    std::vector<TableStatus> statuses;
    for (const Listed& table : tables) {
        const Listed model = modelOf.value(table.parentId);
        statuses.push_back({table.id, table.name, model, systemOf.value(model.parentId), freshness.value(table.id),
                            lastRunOf.value(table.id)});
    }
    return statuses;
}

Result<> readRows(const Workspace& workspace, Id tableId, RowRequest request, RowSink& sink, const Cancel& cancel)
{
    if (!request.calendar.now.isValid()) {
        TRY_SET(request.calendar, workspace.calendar());
    }
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read, cancel));
    return readRows(copy, tableId, request, sink);
}

} // namespace decant
