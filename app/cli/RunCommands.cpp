// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/Terminal.h"
#include "core/catalog/DefinitionJson.h"
#include "core/extract/RunQueue.h"
#include "core/workspace/Demo.h"
#include "core/workspace/Runs.h"

#include <QEventLoop>

#include <iostream>

namespace decant::cli {
namespace {

void printRuns(const Output& out, const std::vector<Run>& runs)
{
    QJsonArray records;
    for (const Run& run : runs) {
        QJsonObject record = toJson(run.counts);
        record["id"] = run.id;
        record["table"] = run.table;
        record["mode"] = nameOf(run.mode);
        record["status"] = nameOf(run.status);
        record["started"] = instant(run.started);
        record["seconds"] = run.seconds;
        record["attempts"] = run.attempts;
        record["error"] = run.error.isEmpty() ? QJsonValue() : run.error;
        record["note"] = run.note().isEmpty() ? QJsonValue() : run.note();
        records << record;
    }
    out.records(records, {"id", "table", "mode", "status", "started", "seconds", "read", "inserted", "updated",
                          "unchanged", "deleted", "warnings"});
}

void showProgress(const Run& run)
{
    constexpr int barWidth = 20;
    std::cerr << "\r\x1b[K";
    if (run.status != Run::Status::Running)
        return;
    const QString bar = QString(qRound(run.fractionRead().value_or(0) * barWidth), u'#').leftJustified(barWidth, u'.');
    // Without wrapping, or a narrow terminal would keep each line.
    std::cerr << "\x1b[?7l" << u"%1 [%2] %3"_s.arg(run.table, bar, run.progressText()).toStdString() << "\x1b[?7h";
}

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
        if (run.status != Run::Status::Succeeded)
            Output::note(run.table + ": " + (run.error.isEmpty() ? tr("Cancelled.") : run.error));
        if (!run.note().isEmpty())
            Output::note(run.table + ": " + run.note());
        if (run.counts.warnings > 0)
            Output::note(tr("%1 has warnings. To see them: decant-cli log %2").arg(run.table, QString::number(run.id)));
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

Result<> showHistory(const Call& call)
{
    RunFilter filter;
    if (call.has("TABLE")) {
        TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
        filter.tableId = table.id;
    }
    if (call.has("--limit")) {
        TRY_SET(filter.limit, call.number("--limit", 0));
    }
    TRY_SET(const std::vector<Run> runs, history(call.workspace, filter));
    printRuns(call.out, runs);
    return {};
}

Result<> showLog(const Call& call)
{
    TRY_SET(const int runId, call.number("RUN", 0));
    TRY_SET(const std::vector<LogLine> lines, runLog(call.workspace, runId));
    QJsonArray records;
    for (const LogLine& line : lines)
        records << QJsonObject{{"time", instant(line.time)}, {"text", line.text}};
    call.out.records(records, {"time", "text"});
    return {};
}

} // namespace

Commands runCommands()
{
    return {
        {"demo", tr("Set up and extract the sample tables"), {}, demo},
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
        {"history", tr("List runs, newest first"), {{"[TABLE]"}, {"--limit", "N", tr("Only the newest")}}, showHistory},
        {"log", tr("Show a run's log"), {{"RUN", {}, tr("Its id")}}, showLog}};
}

} // namespace decant::cli
