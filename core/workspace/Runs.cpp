// SPDX-License-Identifier: MIT
#include "core/workspace/Runs.h"

#include "core/catalog/Hours.h"
#include "core/extract/Journal.h"
#include "core/sources/Sources.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Filters.h"
#include "core/workspace/Sharing.h"
#include "core/workspace/Tables.h"

namespace decant {
namespace {

QString accountOf(const Logon& logon)
{
    if (logon.method == Logon::Method::Certificate)
        return logon.certificateFile;
    if (logon.method == Logon::Method::ApiKey)
        return tr("API key");
    return logon.method == Logon::Method::OAuth && logon.grant == Logon::Grant::Password ? logon.account : logon.user;
}

Result<Plan> planRun(const Workspace& workspace, Id tableId, RunOptions options)
{
    TRY_SET(const Extraction extraction, loadExtraction(workspace, tableId));
    TRY_SET(const System system, workspace.get<System>(extraction.model.systemId));
    TRY_SET(Calendar calendar, workspace.calendar());
    const bool isClosed = !whyClosed(system, calendar.now).isEmpty();
    Occasion& occasion = options.occasion;
    calendar.now = occasion.time.isValid() ? occasion.time : calendar.now;
    // What is wrong with a query shows when its run reads it.
    occasion.query = inSourceFields(occasion.query, extraction.table, extraction.model.entity).value_or(occasion.query);
    const auto open = [workspace, system](const Cancel& cancel,
                                          const Plan::Log& log) -> Result<std::unique_ptr<Source>> {
        TRY_SET(Connection connection, connectionTo(workspace, system, cancel));
        connection.log = log;
        return openSource(std::move(connection));
    };
    return Plan{.paths = workspace.paths(),
                .table = extraction.table,
                .model = extraction.model,
                .kind = system.kind,
                .origin = system.origin(),
                .calendar = calendar,
                .options = options,
                .reached = {system.url, system.client, accountOf(system.logon)},
                .defersUpkeep = isClosed,
                .clock = workspace.services().clock,
                .openSource = open};
}

} // namespace

Result<RunOrder> orderRun(const Workspace& workspace, Id tableId, const RunOptions& options)
{
    TRY_SET(const Table table, workspace.get<Table>(tableId));
    return RunOrder{tableId,
                    table.name,
                    workspace.paths(),
                    [=] { return planRun(workspace, tableId, options); },
                    table.lookupTables(),
                    std::bind_front(followRun, workspace, tableId)};
}

Result<std::vector<Listed>> tablesDue(const Workspace& workspace)
{
    TRY_SET(const std::vector<TableStatus> tables, listTables(workspace));
    std::vector<Listed> due;
    for (const TableStatus& status : tables) {
        TRY_SET(const Table table, workspace.get<Table>(status.id));
        const QDateTime& last = status.freshness.extractedAt;
        // An hour early, so that a nightly job does not slip by a day for the length of a run.
        if (table.restDays == 0 || !last.isValid() ||
            last.addDays(table.restDays).addSecs(-3600) <= workspace.services().clock->now())
            due.push_back({status.id, status.name});
    }
    return due;
}

Result<std::vector<Run>> history(const Workspace& workspace, const RunFilter& filter)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.runs(filter);
}

Result<Run> runById(const Workspace& workspace, Id runId)
{
    TRY_SET(const std::vector<Run> runs, history(workspace, {.id = runId, .limit = 1}));
    if (runs.empty() || runs.front().id != runId)
        return invalid(tr("There is no run %1.").arg(runId));
    return runs.front();
}

Result<> cancelRun(const Workspace& workspace, Id runId)
{
    TRY_SET(const Run run, runById(workspace, runId));
    if (run.status != Run::Status::Running)
        return invalid(tr("Run %1 has ended.").arg(runId));
    if (QFile request(workspace.paths().cancelRequest(runId)); !request.open(QIODevice::WriteOnly))
        return fail(tr("Cannot create %1: %2.").arg(request.fileName(), request.errorString()));
    return {};
}

Result<std::vector<LogLine>> runLog(const Workspace& workspace, Id runId)
{
    TRY(runById(workspace, runId));
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.log(runId);
}

Result<Revision> revisionOf(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(settleDeadRuns(workspace.paths(), catalog));
    return catalog.revision();
}

} // namespace decant
