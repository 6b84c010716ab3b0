// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Settings.h"

namespace decant::cli {
namespace {

Result<> settings(const Call& call)
{
    TRY_SET(Settings settings, settingsOf(call.workspace));
    TRY_SET(settings.firstDay, call.has("--week-start") ? dayNamed(call.text("--week-start")) : settings.firstDay);
    TRY_SET(settings.runDays, call.number("--run-days", settings.runDays));
    TRY_SET(settings.staleIntervals, call.number("--stale-after", settings.staleIntervals));
    TRY_SET(settings.notifiesDesktop, call.isOn("--notify", settings.notifiesDesktop));
    settings.webhookUrl = call.has("--webhook") ? call.text("--webhook") : settings.webhookUrl;
    settings.pingUrl = call.has("--ping") ? call.text("--ping") : settings.pingUrl;
    if (call.has("--test-webhook"))
        TRY(testWebhook(call.workspace, settings.webhookUrl, call.cancel));
    TRY(saveSettings(call.workspace, settings));

    QJsonObject json = toJson(settings);
    json.remove("first_day");
    json["week_start"] = nameOfDay(settings.firstDay);
    if (call.out.isJson())
        call.out.document(json);
    else
        call.out.records({json}, {"week_start", "run_days", "stale_after", "notify", "webhook", "ping"});
    return {};
}

} // namespace

Commands settingsCommands()
{
    return {{"settings",
             tr("Show or change the workspace's settings"),
             {{"--week-start", "DAY", tr("Where a week begins in queries (monday)")},
              {"--run-days", "N", tr("How long runs are kept; 0 for ever (365)")},
              {"--stale-after", "N", tr("A table is stale after so many intervals of its schedule (2)")},
              {"--notify", {}, tr("Show alerts on the desktop (the default)")},
              {"--no-notify", {}, tr("Do not")},
              {"--webhook", "URL", tr("Post alerts there; env:NAME takes the address from a variable")},
              {"--test-webhook", {}, tr("Post a test now")},
              {"--ping", "URL", tr("The scheduler calls this every 5 minutes")}},
             settings}};
}

} // namespace decant::cli
