// SPDX-License-Identifier: MIT
#include "app/cli/RunTables.h"
#include "core/workspace/Demo.h"
#include "core/workspace/Runs.h"

namespace decant::cli {
namespace {

Result<> run(const Call& call)
{
    if (call.has("--all") == call.has("TABLE"))
        return invalid(tr("Name the tables to run, or give --all."));
    TRY_SET(const std::vector<Listed> all, tablesDue(call.workspace));
    std::vector<Id> tableIds;
    for (const QString& name : call.has("--all") ? namesIn(all) : call.given["TABLE"]) {
        TRY_SET(const Table table, call.workspace.get<Table>(name));
        tableIds.push_back(table.id);
    }
    TRY_SET(const QDateTime since, call.instant("--since"));
    return runTables(call, tableIds, {call.has("--allow-deletes"), call.has("--full"), call.has("--sweep"), since});
}

Result<> replay(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    return runTables(call, {table.id}, {.replay = true});
}

Result<> demo(const Call& call)
{
    TRY_SET(const std::vector<Id> tableIds, setUpSample(call.workspace, call.cancel));
    return runTables(call, tableIds);
}

Result<> cancel(const Call& call)
{
    TRY_SET(const int runId, call.number("RUN", 0));
    TRY(cancelRun(call.workspace, runId));
    call.out.result(tr("Run %1 is being cancelled.").arg(runId), QJsonObject{{"cancelled", runId}});
    return {};
}

} // namespace

Commands runCommands()
{
    return {{"demo", tr("Set up and extract the sample tables"), {}, demo},
            {"run",
             tr("Extract tables"),
             {{"[TABLE...]"},
              {"--all", {}, tr("Every table but those that rest")},
              {"--full", {}, tr("Read all rows")},
              {"--since", "DATE", tr("Reload what has changed since then (UTC)")},
              {"--sweep", {}, tr("Also compare all keys and change stamps")},
              allowDeletesFlag()},
             run},
            {"replay", tr("Rebuild a table from the raw landing with today's map"), {{"TABLE"}}, replay},
            {"cancel", tr("Cancel a run, in whichever process"), {{"RUN", {}, tr("Its id")}}, cancel}};
}

} // namespace decant::cli
