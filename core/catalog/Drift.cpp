// SPDX-License-Identifier: MIT
#include "core/catalog/Drift.h"

#include <QSet>

namespace decant {
namespace {

bool wantsNewFields(const Table& table)
{
    const QStringList selected = table.inputs();
    const QSet<QString> has(selected.begin(), selected.end());
    const bool hasAll =
        std::ranges::all_of(table.knownFields, [&](const KnownField& each) { return has.contains(each.name); });
    return table.loading.drift == Loading::Drift::Add || (table.loading.drift != Loading::Drift::Ignore && hasAll);
}

QHash<QString, FieldType> typesOf(const std::vector<KnownField>& fields)
{
    QHash<QString, FieldType> types;
    for (const KnownField& field : fields)
        types.insert(field.name, field.type);
    return types;
}

} // namespace

Entity followed(const Entity& before, Entity now)
{
    // Rows show neither types nor which fields are gone, so what the dictionary once said is the better knowledge.
    if (now.isUntyped && !before.isUntyped) {
        now = before;
        now.isOutdated = true;
        return now;
    }
    now.name = before.name;
    if (!before.changeField.isEmpty()) { // Watermarks rest on it.
        now.changeField = before.changeField;
        now.changeTimeField = before.changeTimeField;
    }
    // Rows still hold values whose labels have been closed to the user.
    for (Field& field : now.fields) {
        if (const Field* known = field.choices.empty() ? findNamed(before.fields, field.name) : nullptr) {
            field.choices = known->choices;
            field.classChoices = known->classChoices;
        }
    }
    const QStringList names = namesIn(now.fields);
    const QSet<QString> present(names.begin(), names.end());
    for (Field field : before.fields) {
        if (present.contains(field.name))
            continue;
        if (field.isWalked())
            field.isLost = !present.contains(field.name.section(u'.', 0, 0)) && !field.name.startsWith("ref_");
        else
            field.isLost = !now.isUntyped && !now.isView;
        now.fields.push_back(field);
    }
    return now;
}

QString FieldChanges::text() const
{
    QStringList parts;
    for (const auto& [names, sentence] :
         {std::pair(added, tr("New fields: %1.")), std::pair(lost, tr("Removed fields: %1.")),
          std::pair(retyped, tr("Fields of another type: %1."))})
        if (!names.isEmpty())
            parts << sentence.arg(abridged(names));
    return parts.join(u' ');
}

FieldChanges fieldChanges(const Table& table, const Entity& entity)
{
    const QHash<QString, FieldType> before = typesOf(table.knownFields);
    const QHash<QString, FieldType> now = typesOf(knownFieldsOf(entity));
    FieldChanges changes{.added = entity.ownFields()};
    changes.added.removeIf([&](const QString& name) { return before.contains(name); });
    for (const QString& name : table.inputs())
        if (before.contains(name) && (!now.contains(name) || now[name] != before[name]))
            (now.contains(name) ? changes.retyped : changes.lost) << name;
    return changes;
}

Result<QStringList> followFields(Table& table, const Entity& entity)
{
    const FieldChanges changes = fieldChanges(table, entity);
    const QHash<QString, FieldType> before = typesOf(table.knownFields);
    for (Column& column : table.columns)
        if (changes.retyped.contains(column.field) && column.isCopy() && column.type == before[column.field])
            column.type = findNamed(entity.fields, column.field)->type;
    const bool adds = !changes.added.isEmpty() && wantsNewFields(table) &&
                      table.columns.size() + changes.added.size() <= Table::mostColumns;
    table.knownFields = knownFieldsOf(entity);
    if (!adds)
        return QStringList();
    TRY(selectFields(table, entity, table.fields() + changes.added));
    TRY_SET(table, checked(table, entity));
    return changes.added;
}

} // namespace decant
