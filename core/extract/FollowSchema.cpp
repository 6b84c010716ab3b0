// SPDX-License-Identifier: MIT
#include "core/extract/FollowSchema.h"

#include "core/catalog/Drift.h"
#include "core/sources/Reading.h"

namespace decant {
namespace {

/// A dot-walk that no longer leads anywhere is a lost field.
Result<> followWalks(Source& source, Entity& entity, const QStringList& used)
{
    for (const QString& name : used) {
        Field* field = findNamed(entity.fields, name);
        if (!field->isWalked() || field->isLost)
            continue;
        const Result<Field> now = walk(source, entity, name);
        if (now)
            *field = *now;
        else if (now.error().kind == Error::Kind::Invalid)
            field->isLost = true;
        else
            return Failure(now.error());
    }
    return {};
}

Result<> checkNothingVitalIsLost(const Table& table, const Entity& entity)
{
    const auto isLost = [&](const QString& name) {
        const Field* field = findNamed(entity.fields, name);
        return !field || field->isLost;
    };
    for (const QString& name : table.keyFields())
        if (isLost(name))
            return invalid(tr("The source no longer offers %1, which is part of the key of %2.").arg(name, table.name),
                           tr("Choose another key."));
    for (const Script& script : table.rules.scripts)
        if (const auto name = std::ranges::find_if(script.fields, isLost); name != script.fields.end())
            return invalid(
                tr("The source no longer offers %1, which an event script of %2 uses.").arg(*name, table.name),
                tr("Change that script."));
    for (const QString& name : entity.key.isEmpty() && !table.hasKey() ? table.inputs() : QStringList())
        if (isLost(name))
            return invalid(tr("The source no longer offers %1, and without a key %2 cannot keep its values.")
                               .arg(name, table.name),
                           tr("Remove that column."));
    for (const QString& name : table.loading.changeFields(entity))
        if (isLost(name))
            return invalid(tr("The source no longer offers %1, which is the change field of %2.").arg(name, table.name),
                           tr("Choose another one, or load the table in full each time (--no-delta)."));
    return {};
}

/// From the model as it is stored now, since other tables share it.
Result<> saveEntity(const Catalog& catalog, const Model& described)
{
    return catalog.transact([&]() -> Result<> {
        TRY_SET(Model model, catalog.get<Model>(described.id));
        model.entity = followed(model.entity, described.entity);
        return catalog.save(model);
    });
}

} // namespace

Result<Described> followSchema(const Plan& plan, Source& source, const Journal& journal)
{
    TRY_SET(const Entity now, source.describe(plan.model.entity.locator));
    Described described{plan.table, plan.model};
    auto& [table, model] = described;
    model.entity = followed(model.entity, now);
    if (!now.isUntyped)
        TRY(followWalks(source, model.entity, table.inputs()));
    if (model != plan.model)
        TRY(saveEntity(journal.catalog(), model));
    TRY(checkNothingVitalIsLost(table, model.entity));
    for (const QString& note : now.notes)
        journal.log(note);

    const FieldChanges changes = fieldChanges(table, model.entity);
    if (!changes.isEmpty() && table.loading.drift == Loading::Drift::Stop)
        return invalid(
            tr("The source's fields have changed, and %1 is set to stop then. %2").arg(table.name, changes.text()),
            tr("Review the table, and accept the changes (table edit --accept-drift)."));
    if (!changes.isEmpty())
        journal.log(tr("The source's fields have changed. %1").arg(changes.text()));
    TRY_SET(const QStringList added, followFields(table, model.entity));
    if (!added.isEmpty())
        journal.log(tr("The new fields get columns."));
    if (table != plan.table)
        TRY(journal.catalog().save(table));
    return described;
}

} // namespace decant
