// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Marts.h"

#include <QJsonArray>

namespace decant::cli {

namespace {

Result<> save(const Call& call, Result<Mart> mart)
{
    TRY(mart);
    mart->name = call.has("--name") ? call.text("--name") : mart->name;
    if (call.has("--sql")) {
        TRY_SET(mart->sql, call.text("--sql") == "-" ? call.fileText("--sql") : call.text("--sql"));
    }
    TRY_SET(mart->isMaterialized, call.isOn("--materialize", mart->isMaterialized));
    TRY_SET(const Mart saved, saveMart(call.workspace, *mart, call.cancel));
    call.out.result(tr("Saved the mart %1.").arg(saved.name), toJson(saved));
    return {};
}

Result<> list(const Call& call)
{
    TRY_SET(const Catalog catalog, call.workspace.catalog());
    TRY_SET(const std::vector<Mart> marts, catalog.all<Mart>());
    QJsonArray records;
    std::ranges::transform(marts, std::back_inserter(records), toJson<Mart>);
    call.out.records(records, {"name", "materialized", "sql"});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Mart mart, call.workspace.get<Mart>(call.text("NAME")));
    TRY(call.approved([&](Approval approval) { return removeMart(call.workspace, mart.id, approval, call.cancel); }));
    call.out.result(tr("Removed the mart %1.").arg(mart.name), QJsonObject{{"removed", mart.name}});
    return {};
}

} // namespace

Commands martCommands()
{
    const QString aboutSql = tr("One SELECT, or - for standard input");
    const Parameter materialize{"--materialize", {}, tr("Store its rows, and refresh them after runs")};
    return {{"mart add",
             tr("Add a view or a table in SQL over the copy"),
             {{"NAME"}, {"--sql", "SELECT", aboutSql, true}, materialize},
             [](const Call& call) { return save(call, Mart{.name = call.text("NAME")}); }},
            {"mart edit",
             tr("Change a mart, and build it anew"),
             {{"NAME"},
              {"--name", "NAME", tr("A new name")},
              {"--sql", "SELECT", aboutSql},
              materialize,
              {"--no-materialize", {}, tr("Make it a view")}},
             [](const Call& call) { return save(call, call.workspace.get<Mart>(call.text("NAME"))); }},
            {"mart list", tr("List the marts"), {}, list},
            {"mart remove", tr("Remove a mart"), {{"NAME"}, yesFlag()}, remove}};
}

} // namespace decant::cli
