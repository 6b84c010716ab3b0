// SPDX-License-Identifier: MIT
#include "app/cli/RunTables.h"

#include "app/cli/RunOutput.h"
#include "app/cli/Terminal.h"
#include "core/extract/RunQueue.h"
#include "core/workspace/Runs.h"

#include <QEventLoop>
#include <map>

namespace decant::cli {

Result<> runTables(const Call& call, const std::vector<Id>& tableIds, const RunOptions& options)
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

} // namespace decant::cli
