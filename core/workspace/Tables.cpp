// SPDX-License-Identifier: MIT
#include "core/workspace/Tables.h"

#include "core/workspace/Connect.h"

namespace decant {
namespace {

QHash<Id, Listed> byId(const std::vector<Listed>& all)
{
    QHash<Id, Listed> found;
    for (const Listed& each : all)
        found.insert(each.id, each);
    return found;
}

/// A model of that name over the same entity, as a removed table leaves behind, is used again.
Result<> saveNewModel(const Catalog& catalog, Model& model, const QString& name)
{
    if (const Result<Model> existing = catalog.get<Model>(name);
        existing && existing->systemId == model.systemId && existing->entity == model.entity) {
        model = *existing;
        return {};
    }
    TRY_SET(const std::vector<Listed> models, catalog.list<Model>());
    model.name = freeName(name, namesIn(models));
    return catalog.save(model);
}

Result<> saveDraft(const Catalog& catalog, Extraction& draft)
{
    TRY_SET(draft.table, checked(draft.table, draft.model.entity));
    if (draft.model.id == 0)
        TRY(saveNewModel(catalog, draft.model, draft.table.name));
    draft.table.modelId = draft.model.id;
    return catalog.save(draft.table);
}

} // namespace

Result<Extraction> draftTable(const Workspace& workspace, const Model& model, const TableOptions& options)
{
    TRY_SET(Table table, defaultTable(model.entity, options.fields, options.key, options.tracksChanges));
    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    table.name =
        options.name.isEmpty() ? freeName(model.id == 0 ? table.name : model.name, namesIn(tables)) : options.name;
    return Extraction{model, std::move(table)};
}

Result<std::vector<Extraction>> createTables(const Workspace& workspace, std::vector<Extraction> drafts,
                                             const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(catalog.transact([&]() -> Result<> {
        for (Extraction& draft : drafts)
            TRY(saveDraft(catalog, draft));
        return {};
    }));
    for (const Extraction& draft : drafts) {
        const Result<> created = copy.follow(draft.table);
        if (created)
            continue;
        for (const Extraction& undone : drafts) {
            std::ignore = copy.drop(undone.table.id);
            std::ignore = catalog.remove<Table>(undone.table.id);
        }
        return Failure(created.error());
    }
    return drafts;
}

Result<std::vector<Extraction>> addTables(const Workspace& workspace, Id systemId, const QStringList& entities,
                                          const TableOptions& options, const Cancel& cancel)
{
    if (entities.size() > 1 && !options.name.isEmpty())
        return invalid(tr("One name cannot serve several tables."));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    std::vector<Extraction> drafts;
    for (const QString& name : entities) {
        TRY_SET(const Entity entity, source->describe(name));
        TRY_SET(Table table, defaultTable(entity, options.fields, options.key, options.tracksChanges));
        if (!options.name.isEmpty())
            table.name = options.name;
        drafts.push_back({{.systemId = systemId, .entity = entity}, std::move(table)});
    }
    return createTables(workspace, std::move(drafts), cancel);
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

Result<Table> saveTable(const Workspace& workspace, Table table, const Cancel& cancel)
{
    TRY_SET(Extraction before, loadExtraction(workspace, table.id));
    TRY_SET(table, checked(std::move(table), before.model.entity));
    TRY_SET(const FileLock lock, lockTable(workspace, table.id, before.table.name));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(catalog.transact([&] { return catalog.save(table); }));
    if (const Result<> followed = copy.follow(table); !followed) {
        std::ignore = catalog.save(before.table);
        return Failure(followed.error());
    }
    return table;
}

Result<bool> awaitsRun(const Workspace& workspace, const Table& table)
{
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const std::optional<Applied> applied, copy.applied(table.id));
    return applied && applied->table.columns != table.columns;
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

Result<Applied> readRows(const Workspace& workspace, Id tableId, const RowRequest& request, RowSink& sink,
                         const Cancel& cancel)
{
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read, cancel));
    return readRows(copy, tableId, request, sink);
}

} // namespace decant
