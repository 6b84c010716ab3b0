// SPDX-License-Identifier: MIT
#include "core/extract/Part.h"

#include "core/catalog/Mentions.h"
#include "core/extract/Sweep.h"
#include "core/query/Resolve.h"

namespace decant {
namespace {

void renameFields(Query& query, const QHash<QString, QString>& names)
{
    query.condition.field = names.value(query.condition.field);
    for (Query& term : query.terms)
        renameFields(term, names);
}

} // namespace

Result<Query> storedPart(const Plan& plan, Source& source, const Described& described, const Table& stored,
                         const Calendar& calendar)
{
    const Entity& entity = described.model.entity;
    TRY_SET(const Filter filter, resolveFilter(plan.options.occasion.query, entity, calendar,
                                               [&](const QString& path) { return walk(source, entity, path); }));
    const Mentions set = mentionsOf(u"target"_s, stored.rules.on(MapRules::Event::Before).code);
    const Mentions changed = mentionsOf(u"source"_s, stored.rules.on(MapRules::Event::Before).code);
    const auto mayBeSet = [&](const Column& column) {
        return !column.isKey && (set.isUsedWhole || changed.isUsedWhole || set.names.contains(column.name) ||
                                 changed.names.contains(column.field));
    };
    QHash<QString, QString> columns;
    for (const Column& column : stored.columns)
        if (const Field* field = findNamed(entity.fields, column.field); field && field->type == column.type &&
                                                                         !entity.isUntyped && column.isCopy() &&
                                                                         stored.rules.copiesEmpty && !mayBeSet(column))
            columns.insert(column.field, column.name);
    Query part = filter.query.widened([&](const Condition& each) {
        if (!columns.contains(each.field) || !each.otherField.isEmpty() || each.op == Operator::Instance)
            return false;
        // An instance searches a reference by the name of its row.
        return findNamed(entity.fields, each.field)->reference.isEmpty() || each.op == Operator::Equal ||
               each.op == Operator::In;
    });
    renameFields(part, columns);
    return part;
}

Result<qint64> countStoredPart(Loader& loader)
{
    const Stage& stage = loader.stage();
    const QString unchanged =
        u"SELECT count(*) FROM %1 WHERE _hash IS NOT NULL AND _id NOT IN (SELECT _id FROM %2) AND _id NOT IN %3 AND (%4)"_s
            .arg(sqlite::quoted(loader.table().name), stage.name(), Stage::deletedTable(), loader.scopeSql());
    return loader.database().integer(u"SELECT count(*) + (%1) FROM %2 WHERE %3"_s.arg(
        stage.isMerge() ? unchanged : u"0"_s, stage.name(), loader.scopeSql()));
}

Result<> reconcilePart(Source& source, Loader& loader, Sync& sync, const QDateTime& now, bool sweeps)
{
    TRY_SET(std::optional<qint64> counted, sweeps ? std::nullopt : source.count(loader.reading().request));
    TRY_SET(const qint64 stored, countStoredPart(loader));
    const qint64 newKeys = loader.stage().counts().inserted;
    if (!sync.counted || !loader.stage().skips().isEmpty() || counted != *sync.counted + newKeys ||
        stored != sync.storedInPart + newKeys) {
        loader.journal().log(tr("Comparing the keys and change stamps of the query's rows with the source."));
        TRY_SET(counted, sweepAll(source, loader, Suspects::Compare::Stamps));
        sync.lastSweep = now;
    }
    sync.counted = counted;
    return loader.settleSuspects(&source, false);
}

} // namespace decant
