// SPDX-License-Identifier: MIT
#include "core/workspace/Recipes.h"

#include "core/sources/join/JoinShape.h"
#include "core/workspace/Browse.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Models.h"

#include <QRegularExpression>

namespace decant {

Result<QStringList> proposeJoins(const Workspace& workspace, Id systemId, const QString& locator, const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    TRY_SET(const Entity entity, source->describe(locator));
    TRY_SET(QStringList names, source->neighboursOf(entity));
    names.removeAll(QString());
    const JoinedEntity joined = joinsIn(entity.locator);
    names.removeAll(joined.first);
    for (const Join& join : joined.joins)
        names.removeAll(join.entity);
    names.removeDuplicates();
    return names;
}

Result<Join> suggestJoin(const Workspace& workspace, Id systemId, const QString& locator, const QString& target,
                         const Cancel& cancel)
{
    TRY_SET(const System system, workspace.get<System>(systemId));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    TRY_SET(const Entity from, source->describe(locator));
    const Model named = workspace.get<Model>(target).value_or(Model());
    TRY_SET(const Entity other, source->describe(named.systemId == systemId && named.entity.locator.startsWith("bapi:")
                                                     ? named.entity.locator
                                                     : target));
    Join join = suggestedJoin(from, other, system);
    const std::vector<Join> earlier = joinsIn(locator).joins;
    for (int number = 2; std::ranges::count(earlier, join.alias, &Join::alias) > 0; ++number)
        join.alias = suggestedJoin(from, other, system).alias + QString::number(number);
    return join;
}

QString withJoin(const QString& locator, const Join& join, const QString& replaced)
{
    JoinedEntity joined = joinsIn(locator);
    const auto old =
        std::ranges::find_if(joined.joins, [&](const Join& each) { return sameName(each.alias, replaced); });
    (old == joined.joins.end() ? joined.joins.emplace_back() : *old) = join;
    return locatorOf(joined);
}

Result<QString> withoutJoin(const QString& locator, const QString& alias)
{
    JoinedEntity joined = joinsIn(locator);
    if (std::erase_if(joined.joins, [&](const Join& each) { return sameName(each.alias, alias); }) == 0)
        return invalid(tr("The model has no join with the alias %1.").arg(alias));
    return locatorOf(joined);
}

std::optional<BapiCall> leadingCall(const QString& locator)
{
    const QString first = joinsIn(locator).first;
    return first.startsWith("bapi:") ? callIn(first) : std::nullopt;
}

QString withCall(const QString& locator, const BapiCall& call)
{
    return locatorOf(JoinedEntity{locatorOf(call), joinsIn(locator).joins});
}

QString pairsOf(const Join& join)
{
    QStringList pairs;
    for (qsizetype i = 0; i < join.fields.size(); ++i)
        pairs << (join.fields[i] == join.targetFields.value(i) ? join.fields[i]
                                                               : join.fields[i] + u'=' + join.targetFields.value(i));
    return pairs.join(", ");
}

void setPairs(Join& join, const QString& pairs)
{
    join.fields.clear();
    join.targetFields.clear();
    for (const QString& pair : splitNames(pairs)) {
        join.fields << pair.section(u'=', 0, 0).trimmed();
        join.targetFields << pair.section(u'=', -1).trimmed();
    }
}

Result<Model> redefineModel(const Workspace& workspace, Id modelId, const QString& locator, const Cancel& cancel)
{
    TRY_SET(Model model, workspace.get<Model>(modelId));
    TRY_SET(model.entity, describeEntity(workspace, model.systemId, locator, cancel));
    return saveModel(workspace, model);
}

Result<> allowFunction(const Workspace& workspace, Id systemId, const QString& function, bool isAllowed,
                       Approval approval)
{
    static const QRegularExpression whole(uR"(\A(/\w+/)?\w+\z)"_s);
    const QString name = function.trimmed().toUpper();
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(System system, catalog.get<System>(systemId));
    if (system.kind != "sap-rfc" || !whole.match(name).hasMatch())
        return invalid(tr("Name a function of a system of the kind sap-rfc."));
    TRY(checkMayBeRead(name));
    if (isAllowed && approval == Approval::Ask)
        return fail(Error::Kind::NeedsApproval, tr("Decant will call %1 in %2, for previews and in every run. It "
                                                   "cannot tell whether a function changes data. "
                                                   "Confirm only if you know that this one just reads.")
                                                    .arg(name, system.name));
    system.readFunctions.removeAll(name);
    if (isAllowed)
        system.readFunctions << name;
    return catalog.transact([&] { return catalog.save(system); });
}

} // namespace decant
