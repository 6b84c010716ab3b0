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

} // namespace

Result<Described> followSchema(const Plan& plan, Source& source, const Journal& journal)
{
    TRY_SET(const Entity now, source.describe(plan.model.entity.locator));
    Described described{plan.table, plan.model};
    Entity& entity = described.model.entity;
    entity = followed(entity, now);
    if (!now.isUntyped)
        TRY(followWalks(source, entity, plan.table.fields()));
    for (const QString& name : plan.table.keyFields())
        if (findNamed(entity.fields, name)->isLost)
            return fail(
                tr("The source no longer offers %1, which is part of the key of %2.").arg(name, plan.table.name),
                tr("Choose another key."));
    for (const QString& note : now.notes)
        journal.log(note);

    TRY_SET(const QStringList added, addNewFields(described.table, entity));
    if (!added.isEmpty())
        journal.log(tr("The source has new fields, which get columns: %1.").arg(abridged(added)));
    if (described.model == plan.model && added.isEmpty())
        return described;
    const Catalog& catalog = journal.catalog();
    TRY(catalog.transact([&]() -> Result<> {
        // As it is stored now, since other tables share it.
        TRY_SET(Model model, catalog.get<Model>(plan.model.id));
        model.entity = followed(model.entity, entity);
        TRY(catalog.save(model));
        return added.isEmpty() ? Result<>() : catalog.save(described.table);
    }));
    return described;
}

} // namespace decant
