// SPDX-License-Identifier: MIT
#include "core/workspace/Runs.h"

#include "core/extract/Journal.h"
#include "core/sources/Sources.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Tables.h"

namespace decant {
namespace {

Result<Plan> planRun(const Workspace& workspace, Id tableId, const RunOptions& options)
{
    TRY_SET(const Extraction extraction, loadExtraction(workspace, tableId));
    TRY_SET(const System system, workspace.get<System>(extraction.model.systemId));
    TRY_SET(const Calendar calendar, workspace.calendar());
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
                .clock = workspace.services().clock,
                .openSource = open};
}

} // namespace

Result<RunOrder> orderRun(const Workspace& workspace, Id tableId, const RunOptions& options)
{
    TRY_SET(const Table table, workspace.get<Table>(tableId));
    return RunOrder{tableId, table.name, workspace.paths().tableLock(tableId),
                    [=] { return planRun(workspace, tableId, options); }};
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
