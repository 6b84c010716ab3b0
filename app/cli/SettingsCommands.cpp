// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Settings.h"

namespace decant::cli {
namespace {

Result<> settings(const Call& call)
{
    if (call.has("--week-start")) {
        TRY_SET(const Qt::DayOfWeek day, dayNamed(call.text("--week-start")));
        TRY(setFirstDayOfWeek(call.workspace, day));
    }
    TRY_SET(const Calendar calendar, call.workspace.calendar());
    const QString day = nameOfDay(calendar.firstDay);
    call.out.result(tr("The week starts on %1.").arg(day), QJsonObject{{"week_start", day}});
    return {};
}

} // namespace

Commands settingsCommands()
{
    return {{"settings",
             tr("Show or change the workspace's settings"),
             {{"--week-start", "DAY", tr("Where a week begins in queries (monday)")}},
             settings}};
}

} // namespace decant::cli
