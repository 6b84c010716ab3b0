// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/RunOutput.h"
#include "app/cli/Terminal.h"
#include "core/extract/RunQueue.h"
#include "core/workspace/Demo.h"
#include "core/workspace/Runs.h"

#include <QEventLoop>

namespace decant::cli {
namespace {

Result<> runTables(const Call& call, const std::vector<Id>& tableIds, const RunOptions& options = {})
{
    std::vector<RunOrder> orders;
    for (const Id tableId : tableIds) {
        TRY_SET(orders.emplace_back(), orderRun(call.workspace, tableId, options));
    }

    RunQueue queue(call.cancel);
    QEventLoop loop;
    std::map<Id, Run> runs;
    if (showsProgress())
        QObject::connect(&queue, &RunQueue::progressed, showProgress);
    QObject::connect(&queue, &RunQueue::finished, [&](Id tableId, const Result<Run>& outcome) {
        Run& run = runs[tableId];
        if (outcome)
            run = *outcome;
        else if (outcome.error().kind == Error::Kind::Cancelled)
            run.status = Run::Status::Cancelled;
        else
            run.error = outcome.error().text();
        noteOutcome(run);
        if (queue.isIdle())
            loop.quit();
    });
    for (const RunOrder& order : orders) {
        runs[order.tableId] = {
            .table = order.tableName, .status = Run::Status::Failed, .started = call.workspace.services().clock->now()};
        queue.add(order);
    }
    if (!queue.isIdle())
        loop.exec();

    std::vector<Run> inOrder;
    for (const Id tableId : tableIds)
        if (auto node = runs.extract(tableId))
            inOrder.push_back(node.mapped());
    printRuns(call.out, inOrder);
    if (std::ranges::any_of(inOrder, [](const Run& run) { return run.status != Run::Status::Succeeded; }))
        return fail(QString()); // Each has said why.
    return {};
}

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
