// SPDX-License-Identifier: MIT
#include "core/catalog/Drift.h"

#include <QSet>

namespace decant {
namespace {

QStringList fieldsLeftOut(const Table& table, const Entity& entity)
{
    const QStringList selected = table.fields();
    const QSet<QString> has(selected.begin(), selected.end());
    QStringList fields = entity.ownFields();
    fields.removeIf([&](const QString& name) { return has.contains(name); });
    return fields;
}

} // namespace

Entity followed(const Entity& before, Entity now)
{
    // Rows show neither types nor which fields are gone, so what the dictionary once said is the better knowledge.
    if (now.isUntyped && !before.isUntyped)
        return before;
    now.name = before.name;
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

bool hasAllFields(const Table& table, const Entity& entity)
{
    return fieldsLeftOut(table, entity).isEmpty();
}

Result<QStringList> addNewFields(Table& table, const Entity& entity)
{
    const QStringList added = table.takesAllFields ? fieldsLeftOut(table, entity) : QStringList();
    if (added.isEmpty() || table.columns.size() + added.size() > Table::mostColumns)
        return QStringList();
    TRY(selectFields(table, entity, table.fields() + added));
    TRY_SET(table, checked(table, entity));
    return added;
}

} // namespace decant
