// SPDX-License-Identifier: MIT
#include "core/workspace/Related.h"

#include "core/sources/Reading.h"
#include "core/workspace/Connect.h"

namespace decant {

Result<std::vector<Field>> fieldsBehind(const Workspace& workspace, const Model& model, const QString& reference,
                                        const Cancel& cancel)
{
    TRY_SET(const Field link, model.entity.referenceOf(reference));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, model.systemId, cancel));
    TRY_SET(const Entity target, source->describe(link.reference));
    std::vector<Field> fields;
    for (const QString& name : target.ownFields()) {
        TRY_SET(fields.emplace_back(), walk(*source, model.entity, link.name + u'.' + name));
    }
    return fields;
}

Result<Model> withDotWalks(const Workspace& workspace, Model model, const QStringList& names, const Cancel& cancel)
{
    if (!model.entity.isOnInstance || names.filter(u".").isEmpty())
        return model;
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, model.systemId, cancel));
    TRY_SET(model.entity, withWalks(*source, model.entity, names));
    return model;
}

Result<QStringList> missingReferences(const Workspace& workspace, const Extraction& extraction)
{
    QStringList missing;
    for (const QString& name : extraction.table.fields())
        if (const Field* field = findNamed(extraction.model.entity.fields, name); field && !field->reference.isEmpty())
            missing << field->reference;
    missing.removeDuplicates();
    TRY_SET(const QStringList held, extractedEntities(workspace, extraction.model.systemId));
    missing.removeIf([&](const QString& entity) { return held.contains(entity); });
    return missing;
}

Result<Added> addReferencedTables(const Workspace& workspace, Id tableId, const Cancel& cancel)
{
    constexpr int week = 7;
    TRY_SET(const Extraction owner, loadExtraction(workspace, tableId));
    TRY_SET(const QStringList missing, missingReferences(workspace, owner));
    if (missing.isEmpty())
        return Added();
    TRY_SET(const System system, workspace.get<System>(owner.model.systemId));
    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    return addTables(
        workspace, owner.model.systemId, missing,
        [&](const Entity& entity) {
            TableOptions options{.fields = entity.key, .restDays = week};
            if (findNamed(tables, entity.baseName))
                options.name = system.name + u'_' + entity.baseName;
            for (const Field& field : owner.model.entity.fields)
                if (field.reference == entity.name && findNamed(entity.fields, field.referenceKey))
                    options.fields << field.referenceKey;
            if (findNamed(entity.fields, entity.displayField))
                options.fields << entity.displayField;
            return options;
        },
        cancel);
}

Result<Added> addJournalTable(const Workspace& workspace, const Extraction& owner, const QString& field,
                              const Cancel& cancel)
{
    TRY_SET(const Field journal, owner.model.entity.field(field));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, owner.model.systemId, cancel));
    TRY_SET(const Companion companion, source->companionOf(owner.model.entity, journal));
    return addTables(workspace, owner.model.systemId, {companion.entity},
                     {.name = owner.table.name + u'_' + journal.name, .filter = companion.filter}, cancel);
}

} // namespace decant
