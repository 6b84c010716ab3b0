// SPDX-License-Identifier: MIT
#include "core/extract/Delta.h"

#include "core/catalog/Recipe.h"
#include "core/query/Encoded.h"
#include "core/transform/SourceFields.h"

namespace decant {
namespace {

/// A value without a zone is the system's local time, which may be this far behind UTC.
constexpr qint64 secondsBehindUtc = qint64{12} * 3600;

Query notBefore(const Field& field, const Entity& entity, const QDateTime& since)
{
    const bool isDay = field.type == FieldType::Date || (field.type != FieldType::DateTime && field.length == 8);
    QString format = isDay ? u"yyyyMMdd"_s : u"yyyyMMddHHmmss"_s;
    if (field.type == FieldType::Date || field.type == FieldType::DateTime || entity.isOnInstance)
        format = isDay ? u"yyyy-MM-dd"_s : u"yyyy-MM-dd HH:mm:ss"_s;
    const QDateTime bound = since.toUTC().addSecs(isDay || field.isLocalTime ? -secondsBehindUtc : 0);
    return Query::of({field.name, Operator::GreaterOrEqual, {bound.toString(format).toStdString()}, field.type});
}

} // namespace

QString scopeOf(const Table& table, const Entity& entity, const QString& query)
{
    return (table.loading.changeFields(entity) +
            QStringList{wantsDeltaLinks(table, entity) ? u"link"_s : QString(), table.filter, query} +
            (isJoined(entity.locator) ? QStringList{entity.locator} : QStringList()))
        .join(u'\n');
}

bool canLoadDeltas(const Table& table, const Entity& entity)
{
    return wantsDeltaLinks(table, entity) ||
           (!entity.key.isEmpty() && !entity.isView && !table.loading.changeFields(entity).isEmpty());
}

bool wantsDeltaLinks(const Table& table, const Entity& entity)
{
    return table.loading.usesDeltaLinks(entity) && !entity.key.isEmpty() && !hasRelativeDate(table.filter);
}

std::optional<QString> whyWrittenAnew(const Plan& plan, const Described& described, const Applied& stored)
{
    const auto& [table, model] = described;
    if (stored.freshness.runId == 0)
        return tr("This is the first load.");
    if (stored.origin != plan.origin)
        return tr("The system's address or client has changed, so all rows are replaced.");
    if (sourceKeyOf(table, model.entity).isEmpty())
        return tr("The table has no key, so all rows are replaced.");
    if (!stored.table.mapsLike(table) || stored.sourceKey != sourceKeyOf(table, model.entity))
        return tr("The table's fields or map have changed, so all rows are written anew.");
    for (const QString& name : table.inputs()) {
        const Field* before = findNamed(stored.model.entity.fields, name);
        const Field* now = findNamed(model.entity.fields, name);
        if (before && !now->isLost && (before->isLost || before->type != now->type))
            return tr("The field %1 is back, or has another type, so all rows are read.").arg(name);
    }
    return std::nullopt;
}

std::optional<QString> whyFullLoad(const Plan& plan, const Described& described, const Sync& sync)
{
    const auto& [table, model] = described;
    if (plan.options.full)
        return tr("A full load was asked for.");
    if (!canLoadDeltas(table, model.entity))
        return table.loading.tracksChanges ? tr("The table has no change field, so all rows are read.")
                                           : tr("The table is set to read all rows each time.");
    if (sync.scope.isEmpty())
        return tr("There is no watermark yet, so all rows are read.");
    if (sync.scope != scopeOf(table, model.entity, plan.options.occasion.query))
        return plan.isPart()
                   ? tr("The query, the filter or the change field has changed, so all matching rows are read.")
                   : tr("The filter or the change field has changed, so all rows are read.");
    if (!sync.watermark.isValid() && (sync.deltaLink.isEmpty() || plan.options.since.isValid()))
        return tr("The source gave no delta link, change stamps or clock to go on from, so all rows are read.");
    if (table.loading.fullLoadDays > 0 && !plan.defersUpkeep &&
        sync.lastFullLoad.addDays(table.loading.fullLoadDays) <= plan.clock->now())
        return tr("The periodic full load is due.");
    return std::nullopt;
}

Result<std::optional<Query>> changedSince(Source& source, const Described& described, const QDateTime& since)
{
    const Entity& entity = described.model.entity;
    TRY_SET(const Field stamp, entity.field(described.table.loading.changeFields(entity).value(0)));
    std::vector<Query> forms{notBefore(stamp, entity, since)};
    // A row that was never changed may have no change stamp.
    if (const Field* created = findNamed(entity.fields, entity.creationField); created && created->name != stamp.name)
        forms.insert(forms.begin(), Query::anyOf({forms.front(), notBefore(*created, entity, since)}));
    for (const Query& form : forms) {
        TRY_SET(const Pushdown pushdown, source.pushDown(entity, form));
        if (pushdown.sent == form)
            return form;
    }
    return std::nullopt;
}

} // namespace decant
