// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Recipes.h"

#include <QJsonArray>

namespace decant::cli {

namespace {

QJsonObject recordOf(const Join& join)
{
    return {{"alias", join.alias},
            {"entity", join.entity},
            {"kind", nameOf(join.kind)},
            {"on", pairsOf(join)},
            {"query", join.filter}};
}

Result<> redefine(const Call& call, const Model& model, const QString& locator, const QString& detail = {})
{
    TRY_SET(const Model saved, redefineModel(call.workspace, model.id, locator, call.cancel));
    call.out.result((tr("Saved the model %1.").arg(saved.name) + u' ' + detail).trimmed(), toJson(saved.entity));
    return {};
}

Result<> join(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    const QString& locator = model.entity.locator;
    TRY_SET(Join join, suggestJoin(call.workspace, model.systemId, locator, call.text("ENTITY"), call.cancel));
    TRY_SET(join.kind, call.choice("--kind", join.kind));
    join.alias = call.has("--alias") ? call.text("--alias") : join.alias;
    join.filter = call.has("--query") ? call.text("--query") : join.filter;
    if (call.has("--on"))
        setPairs(join, call.text("--on"));
    const QString detail = tr("%1 is joined (%2) on %3.").arg(join.alias, nameOf(join.kind), pairsOf(join));
    return redefine(call, model, withJoin(locator, join, join.alias),
                    join.filter.isEmpty() ? detail : detail + u' ' + tr("Its filter is %1.").arg(join.filter));
}

Result<> unjoin(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    TRY_SET(const QString locator, withoutJoin(model.entity.locator, call.text("ALIAS")));
    return redefine(call, model, locator);
}

Result<> joins(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    QJsonArray records;
    if (!call.has("--proposed"))
        std::ranges::transform(joinsIn(model.entity.locator).joins, std::back_inserter(records), recordOf);
    TRY_SET(const QStringList targets,
            call.has("--proposed") ? proposeJoins(call.workspace, model.systemId, model.entity.locator, call.cancel)
                                   : QStringList());
    for (const QString& target : targets)
        if (const Result<Join> proposed =
                suggestJoin(call.workspace, model.systemId, model.entity.locator, target, call.cancel))
            records << recordOf(*proposed);
        else if (proposed.error().kind != Error::Kind::Invalid && proposed.error().kind != Error::Kind::Failed)
            return Failure(proposed.error());
    call.out.records(records, {"alias", "entity", "kind", "on", "query"});
    return {};
}

Result<> bapi(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    std::optional<BapiCall> edited = leadingCall(model.entity.locator);
    if (!edited)
        return invalid(tr("%1 does not start with a BAPI's result.").arg(model.name));
    for (const auto& [option, isAsked] : {std::pair(u"--input"_s, false), {u"--ask"_s, true}}) {
        for (const QString& text : call.given.value(option)) {
            const Argument argument{text.section(u'=', 0, 0).trimmed(), text.section(u'=', 1), isAsked};
            Argument* known = findNamed(edited->arguments, argument.name);
            (known ? *known : edited->arguments.emplace_back()) = argument;
        }
    }
    edited->key = call.has("--key") ? call.names("--key") : edited->key;
    edited->emptyMessages = call.has("--empty") ? call.names("--empty") : edited->emptyMessages;
    return redefine(call, model, withCall(model.entity.locator, *edited));
}

Result<> allow(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("NAME")));
    const QString function = call.text("FUNCTION").toUpper();
    const bool isAllowed = !call.has("--remove");
    TRY(call.approved(
        [&](Approval approval) { return allowFunction(call.workspace, system.id, function, isAllowed, approval); }));
    call.out.result((isAllowed ? tr("Decant may call %1.") : tr("Decant no longer calls %1.")).arg(function),
                    QJsonObject{{"function", function}, {"allowed", isAllowed}});
    return {};
}

} // namespace

Commands recipeCommands()
{
    return {{"model join",
             tr("Join an entity to a model"),
             {{"MODEL"},
              {"ENTITY"},
              {"--on", "A=B,C", tr("The model's fields, each with the entity's where the names differ")},
              {"--kind", "KIND", tr("inner, or left to keep rows without a partner")},
              {"--alias", "WORD", tr("Starts the names of its fields; replaces a join with that alias")},
              {"--query", "Q", tr("A filter on the joined entity, such as one language")}},
             join},
            {"model unjoin", tr("Take a join out of a model"), {{"MODEL"}, {"ALIAS"}}, unjoin},
            {"model joins",
             tr("List a model's joins"),
             {{"MODEL"}, {"--proposed", {}, tr("Those that the source suggests")}},
             joins},
            {"model call",
             tr("Set how a model calls its BAPI"),
             {{"MODEL"},
              {"--input", "NAME=VALUE...",
               tr("A constant, or a range like 100..199,300; empty for the function's default")},
              {"--ask", "NAME[=DEFAULT]...", tr("An input that a query gives")},
              {"--key", "A,B", tr("The fields that tell its rows apart")},
              {"--empty", "ID/NUMBER", tr("Error messages that only mean that nothing was found")}},
             bapi},
            {"system allow",
             tr("Confirm that a function only reads, so that Decant may call it"),
             {{"NAME"}, {"FUNCTION"}, {"--remove", {}, tr("Take that back")}, yesFlag()},
             allow}};
}

} // namespace decant::cli
