// SPDX-License-Identifier: MIT
#include "app/cli/RunOutput.h"

#include "core/workspace/RunExport.h"

#include <iostream>

namespace decant::cli {

void printRuns(const Output& out, const std::vector<Run>& runs)
{
    QJsonArray records;
    for (const Run& run : runs)
        records << recordOf(run);
    out.records(records, {"id", "table", "trigger", "mode", "status", "started", "seconds", "read", "inserted",
                          "updated", "unchanged", "deleted", "rejected", "warnings"});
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

void noteOutcome(const Run& run)
{
    if (run.status != Run::Status::Succeeded)
        Output::note(run.table + ": " + (run.error.isEmpty() ? tr("Cancelled.") : run.error));
    if (!run.note().isEmpty())
        Output::note(run.table + ": " + run.note());
    if (run.counts.rejected > 0)
        Output::note(
            tr("To see the rejected rows of %1: decant-cli rejects %2").arg(run.table, QString::number(run.id)));
    if (run.counts.warnings > 0)
        Output::note(tr("%1 has warnings. To see them: decant-cli log %2").arg(run.table, QString::number(run.id)));
}

} // namespace decant::cli
