// SPDX-License-Identifier: MIT

#include "core/sources/Reading.h"
#include "core/workspace/Connect.h"
#include "core/workspace/TableChecks.h"

namespace decant {
namespace {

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

    TRY(checkNameIsFree(catalog, draft.table));
    if (draft.model.id == 0) {
        std::erase_if(draft.model.entity.fields, [&](const Field& field) {
            return field.isWalked() && !draft.table.inputs().contains(field.name);
        });
        TRY(saveNewModel(catalog, draft.model, draft.table.name));
    } else {
        TRY(saveDotWalks(catalog, draft));
    }
    draft.table.modelId = draft.model.id;
    return catalog.save(draft.table);
}

/// All or none.
Result<> store(const Workspace& workspace, std::vector<Extraction>& drafts, const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(catalog.transact([&]() -> Result<> {
        for (Extraction& draft : drafts)
            TRY(saveDraft(catalog, draft));
        return {};
    }));
    for (const Extraction& draft : drafts) {
        const Result<> created = copy.follow(draft.table, draft.model);
        if (created)
            continue;
        for (const Extraction& undone : drafts) {
            std::ignore = copy.drop(undone.table.id);
            std::ignore = catalog.remove<Table>(undone.table.id);
        }
        return created;
    }
    return {};
}

Result<Table> tableFrom(const Entity& entity, const TableOptions& options)
{
    TRY_SET(Table table, defaultTable(entity, options.fields, options.key, options.loading));
    table.filter = options.filter;
    table.restDays = options.restDays;
    if (!options.name.isEmpty())
        table.name = options.name;
    return table;
}

Result<Extraction> draftFor(const Workspace& workspace, Source& source, Id systemId, const QString& name,
                            const OptionsFor& optionsFor, const QStringList& taken)
{
    TRY_SET(Entity entity, source.describe(name));
    const TableOptions options = optionsFor(entity);
    TRY_SET(entity, withWalks(source, entity, options.fields + options.key));
    TRY_SET(const Table table, tableFrom(entity, options));
    if (taken.contains(table.name, Qt::CaseInsensitive))
        return invalid(tr("A table named %1 already exists.").arg(table.name), tr("Choose another name."));
    Extraction draft{{.systemId = systemId, .entity = entity}, table};
    TRY(checkTable(workspace, draft, &source));
    return draft;
}

} // namespace

Result<Extraction> draftTable(const Workspace& workspace, const Model& model, const TableOptions& options)
{
    TRY_SET(Table table, tableFrom(model.entity, options));
    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    if (options.name.isEmpty())
        table.name = freeName(model.id == 0 ? table.name : model.name, namesIn(tables));
    return Extraction{model, std::move(table)};
}

Result<std::vector<Extraction>> createTables(const Workspace& workspace, std::vector<Extraction> drafts,
                                             const Cancel& cancel)
{
    for (Extraction& draft : drafts) {
        TRY_SET(const std::unique_ptr<Source> source, sourceToCheck(workspace, draft.model, cancel));
        TRY(checkTable(workspace, draft, source.get()));
    }
    TRY(store(workspace, drafts, cancel));
    return drafts;
}

Result<Added> addTables(const Workspace& workspace, Id systemId, const QStringList& entities,
                        const OptionsFor& optionsFor, const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    TRY_SET(const std::vector<Listed> existing, workspace.list<Table>());
    QStringList taken = namesIn(existing);
    QStringList asked;
    Added added;
    Error::Kind worst = Error::Kind::Invalid;
    for (const QString& name : entities) {
        if (asked.contains(name, Qt::CaseInsensitive))
            continue;
        asked << name;
        const Result<Extraction> draft = draftFor(workspace, *source, systemId, name, optionsFor, taken);
        if (draft) {
            taken << draft->table.name;
            added.tables.push_back(*draft);
        } else if (draft.error().kind == Error::Kind::Invalid || draft.error().httpStatus == 403) {
            added.problems << draft.error().text();
            worst = std::max(worst, draft.error().kind);
        } else {
            return Failure(draft.error());
        }
    }
    if (added.tables.empty())
        return fail(worst, added.problems.isEmpty() ? tr("Name at least one entity.") : added.problems.join(u' '));
    TRY(store(workspace, added.tables, cancel));
    return added;
}

Result<Added> addTables(const Workspace& workspace, Id systemId, const QStringList& entities,
                        const TableOptions& options, const Cancel& cancel)
{
    if (entities.size() > 1 && !options.name.isEmpty())
        return invalid(tr("One name cannot serve several tables."));
    return addTables(workspace, systemId, entities, OptionsFor([&](const Entity&) { return options; }), cancel);
}

} // namespace decant
