// SPDX-License-Identifier: MIT
#include "core/workspace/TableChecks.h"

#include "core/browse/ViewPlan.h"
#include "core/catalog/Share.h"
#include "core/query/Resolve.h"
#include "core/sources/Reading.h"
#include "core/store/History.h"
#include "core/transform/Mapper.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Dependents.h"
#include "core/workspace/Filters.h"

namespace decant {

Result<std::unique_ptr<Source>> sourceToCheck(const Workspace& workspace, const Model& model, const Cancel& cancel)
{
    if (!model.entity.isOnInstance)
        return nullptr;
    return openForBrowsing(workspace, model.systemId, cancel);
}

Result<> checkMapOf(const Workspace& workspace, Extraction& extraction)
{
    auto& [model, table] = extraction;
    TRY_SET(table, checked(table, model.entity));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(checkLookups(catalog, table));
    TRY(Mapper::create(table, model.entity, fieldsToRead(table, model.entity) + sourceKeyOf(table, model.entity)));
    return {};
}

Result<> checkTable(const Workspace& workspace, Extraction& extraction, Source* source)
{
    Table& table = extraction.table;
    const Entity& entity = extraction.model.entity;
    TRY(checkMapOf(workspace, extraction));
    TRY_SET(table.filter, inSourceFields(table.filter, table, entity));
    TRY_SET(const Calendar calendar, workspace.calendar());
    if (!source || !entity.isOnInstance) {
        TRY(resolveFilter(table.filter, entity, calendar));
        return {};
    }
    TRY_SET(const Reading reading,
            prepareReading(*source, entity, fieldsToRead(table, entity), {table.filter}, calendar));
    return source->tryOut(reading.request);
}

Result<> saveDotWalks(const Catalog& catalog, Extraction& extraction)
{
    TRY_SET(Model stored, catalog.get<Model>(extraction.model.id));
    const size_t known = stored.entity.fields.size();
    for (const QString& name : extraction.table.inputs())
        if (const Field* field = findNamed(extraction.model.entity.fields, name);
            field->isWalked() && !findNamed(stored.entity.fields, name))
            stored.entity.fields.push_back(*field);
    extraction.model = stored;
    return stored.entity.fields.size() == known ? Result<>() : catalog.save(stored);
}

Result<> checkNameIsFree(const Catalog& catalog, const Table& table)
{
    if (catalog.get<View>(table.name) || catalog.get<Mart>(table.name) ||
        (table.name.startsWith(liveName({}), Qt::CaseInsensitive) &&
         catalog.get<Model>(table.name.sliced(liveName({}).size()))))
        return invalid(tr("A view, a mart or a live model is named %1.").arg(table.name), tr("Choose another name."));
    const QString suffix = historyName({});
    const Result<Table> owner = catalog.get<Table>(
        table.name.endsWith(suffix, Qt::CaseInsensitive) ? table.name.chopped(suffix.size()) : QString());
    if (owner && owner->loading.keepsHistory)
        return invalid(tr("%1 is the name of the history of %2.").arg(table.name, owner->name),
                       tr("Choose another name."));
    if (table.loading.keepsHistory && catalog.get<Table>(historyName(table.name)))
        return invalid(tr("The history of %1 needs the name %2, which another table has.")
                           .arg(table.name, historyName(table.name)));
    return {};
}

} // namespace decant
