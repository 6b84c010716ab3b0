// SPDX-License-Identifier: MIT
#include "core/workspace/Models.h"

#include "core/catalog/Drift.h"
#include "core/workspace/Browse.h"

namespace decant {
namespace {

Result<> checkTablesOf(const Catalog& catalog, const Model& model)
{
    TRY_SET(const Model before, catalog.get<Model>(model.id));
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    for (const Listed& listed : tables) {
        if (listed.parentId != model.id)
            continue;
        if (model.systemId != before.systemId || model.entity.baseName != before.entity.baseName)
            return invalid(tr("The table %1 reads this model, so its entity must stay.").arg(listed.name),
                           tr("Make a new model for the other entity."));
        if (model.entity.locator != before.entity.locator && model.entity.key != before.entity.key)
            return invalid(tr("The table %1 reads this model, so its key must stay.").arg(listed.name),
                           tr("Make a new model, or remove that table first."));
        TRY_SET(const Table table, catalog.get<Table>(listed.id));
        if (const Result<Table> fits = checked(table, model.entity); !fits)
            return invalid(fits.error().message, tr("Remove its column from the table %1 first.").arg(table.name));
    }
    return {};
}

QString describeChanges(const Entity& before, const Entity& after)
{
    const FieldChanges changes = fieldChanges(defaultTable(before).value_or(Table()), after);
    return changes.isEmpty() ? tr("The fields are as they were.") : changes.text();
}

} // namespace

Result<Model> draftModel(const Workspace& workspace, Id systemId, const Entity& entity)
{
    TRY_SET(const std::vector<Listed> models, workspace.list<Model>());
    return Model{.name = freeName(entity.baseName, namesIn(models)), .systemId = systemId, .entity = entity};
}

Result<Model> saveModel(const Workspace& workspace, Model model)
{
    if (model.entity.locator.isEmpty())
        return invalid(tr("Choose an entity for the model."));
    TRY_SET(model.name, checkedName(model.name));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.transact([&]() -> Result<> {
        if (model.id != 0)
            TRY(checkTablesOf(catalog, model));
        return catalog.save(model);
    }));
    return model;
}

Result<Model> modelOver(const Workspace& workspace, Id systemId, const Entity& entity)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Model> models, catalog.all<Model>());
    for (const Model& model : models)
        if (model.systemId == systemId && model.entity.locator == entity.locator)
            return model;
    TRY_SET(const Model draft, draftModel(workspace, systemId, entity));
    return saveModel(workspace, draft);
}

Result<QString> refreshModel(const Workspace& workspace, Id modelId, const Cancel& cancel)
{
    TRY_SET(Model model, workspace.get<Model>(modelId));
    workspace.forgetMetadata(model.systemId);
    const Entity before = model.entity;
    TRY_SET(const Entity now, describeEntity(workspace, model.systemId, before.locator, cancel));
    model.entity = followed(before, now);

    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    QStringList used;
    for (const Listed& listed : tables) {
        TRY_SET(const Table table, listed.parentId == modelId ? workspace.get<Table>(listed.id) : Table());
        used << table.inputs() << table.loading.changeFields(model.entity);
    }
    std::erase_if(model.entity.fields,
                  [&](const Field& field) { return (field.isLost || field.isWalked()) && !used.contains(field.name); });
    TRY(saveModel(workspace, model));
    return describeChanges(before, now);
}

} // namespace decant
