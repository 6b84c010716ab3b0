// SPDX-License-Identifier: MIT
#include "ui/runs/RunBanner.h"

namespace decant::ui {

void RunBanner::showRun(const Run& run)
{
    using decant::tr;
    if (run.status == Run::Status::Running) {
        // It may just have ended.
        sayBusy(
            run.progressText(), [this, id = run.id] { std::ignore = cancelRun(m_session.workspace(), id); },
            run.fractionRead());
        return;
    }
    if (run.awaitsRetry(m_session.workspace().services().clock->now())) {
        say(Tone::Warning, run.error + u' ' + tr("The next retry: %1.").arg(formatInstant(run.retryAt)));
        return;
    }
    say(run.status == Run::Status::Failed && !run.needsApproval() ? Tone::Bad : Tone::Warning, run.error + run.note());
    if (!run.needsApproval())
        return;
    offer(tr("Allow the deletes"), [this, run] {
        if (confirm(this,
                    run.error + "\n\n" +
                        tr("Run %1 again, and delete every row that the source no longer has?").arg(run.table),
                    tr("Run and delete")))
            m_session.runAgain(run, true);
    });
}

void RunBanner::showTable(const Table& table, const std::function<void()>& revertMap)
{
    using decant::tr;
    const auto runs = history(m_session.workspace(), {.tableId = table.id, .limit = 1}).value_or(std::vector<Run>());
    const bool isRunning = !runs.empty() && runs.front().status == Run::Status::Running;
    const bool isPending = awaitsRun(m_session.workspace(), table).value_or(false);
    if (m_session.runs().has(table.id) && !isRunning)
        sayBusy(tr("Waiting to start"), [this, id = table.id] { m_session.runs().cancel(id); });
    else if (isRunning || (!runs.empty() && !(runs.front().error + runs.front().note()).isEmpty()))
        showRun(runs.front());
    else if (isPending)
        say(Tone::Muted,
            tr("The fields, the filter or the map have changed. The stored rows follow with the next run."));
    else
        hide();
    if (revertMap && isPending && !isRunning && !m_session.runs().has(table.id) &&
        (runs.empty() || !runs.front().needsApproval()))
        offer(tr("Take the change back"), revertMap);
}

std::vector<Picker::Entry> tableEntries(const std::vector<TableStatus>& tables)
{
    std::vector<Picker::Entry> entries;
    for (const TableStatus& table : tables) {
        const Look status = statusLook(table.lastRun);
        entries.push_back({table.id,
                           {.text = table.name,
                            .iconName = status.iconName,
                            .iconTone = status.iconTone,
                            .toolTip = table.name + ": " + status.text}});
    }
    return entries;
}

} // namespace decant::ui
