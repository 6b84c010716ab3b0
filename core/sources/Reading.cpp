// SPDX-License-Identifier: MIT
#include "core/sources/Reading.h"

#include "core/query/Resolve.h"

namespace decant {

Result<Field> walk(Source& source, const Entity& entity, const QString& path)
{
    constexpr qsizetype mostSteps = 6;
    const QStringList steps = path.split(u'.');
    if (!entity.isOnInstance || steps.size() > mostSteps)
        return entity.field(path);

    Entity owner = entity;
    QStringList names;
    QStringList labels;
    for (const QString& step : steps.first(steps.size() - 1)) {
        // `ref_incident.caller_id` reaches from a table into the one that extends it.
        const bool isChild = step.startsWith("ref_") && !findNamed(owner.fields, step);
        TRY_SET(const Field link, isChild ? Field{.name = step, .reference = step.sliced(4)} : owner.referenceOf(step));
        const QString parent = owner.name;
        TRY_SET(owner, source.describe(link.reference));
        if (isChild && !owner.lineage.contains(parent))
            return invalid(tr("%1 does not extend %2.").arg(owner.name, parent));
        names << link.name;
        labels << (isChild ? owner.label : link.label);
    }
    TRY_SET(Field field, owner.field(steps.last()));
    field.name = (names << field.name).join(u'.');
    field.label = (labels << field.label).join(": ");
    return field;
}

Result<Entity> withWalks(Source& source, Entity entity, const QStringList& names)
{
    for (const QString& name : names) {
        if (name.contains(u'.') && !findNamed(entity.fields, name)) {
            TRY_SET(const Field field, walk(source, entity, name));
            entity.fields.push_back(field);
        }
    }
    return entity;
}

Result<Reading> prepareReading(Source& source, const Entity& entity, const QStringList& fields,
                               const QStringList& queries, const Calendar& calendar)
{
    Filter filter;
    for (const QString& query : queries) {
        TRY_SET(const Filter each, resolveFilter(query, entity, calendar,
                                                 [&](const QString& path) { return walk(source, entity, path); }));
        filter = {Query::allOf({filter.query, each.query}), each.order};
    }
    TRY_SET(const Pushdown pushdown, source.pushDown(entity, filter.query));
    QStringList needed = fields + pushdown.local.fields();
    needed.removeDuplicates();
    return Reading{{.entity = entity, .fields = needed, .filter = pushdown.sent, .order = filter.order}, pushdown};
}

void applyFilter(RowFilter& filter, RowBatch& batch, const std::function<void(std::span<const Cell>)>& dropped)
{
    batch.keepIf([&](std::span<const Cell> row) {
        const bool holds = filter.holds(row);
        if (!holds)
            dropped(row);
        return holds;
    });
}

} // namespace decant
