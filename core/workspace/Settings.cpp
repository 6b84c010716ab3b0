// SPDX-License-Identifier: MIT
#include "core/workspace/Settings.h"

#include "core/schedule/Alerts.h"

#include <QLocale>

namespace decant {

Result<Settings> settingsOf(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.settings();
}

Result<> saveSettings(const Workspace& workspace, Settings settings)
{
    if (settings.runDays < 0 || settings.runDays > Settings::mostRunDays)
        return invalid(tr("Runs are kept for 100 years at most. 0 keeps them for ever."));
    if (settings.staleIntervals < 1 || settings.staleIntervals > Settings::mostStaleIntervals)
        return invalid(tr("A table is stale after 1 to %1 intervals.").arg(formatCount(Settings::mostStaleIntervals)));
    for (QString* url : {&settings.webhookUrl, &settings.pingUrl})
        TRY(checkAlertUrl(*url = url->trimmed()));
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.save(settings);
}

Result<> testWebhook(const Workspace& workspace, const QString& url, const Cancel& cancel)
{
    if (url.trimmed().isEmpty())
        return invalid(tr("No webhook is set."));
    return callOut(url.trimmed(),
                   Event{.subject = "Decant",
                         .text = tr("This is a test of Decant's alerts."),
                         .time = workspace.services().clock->now()},
                   cancel);
}

QString nameOfDay(int day)
{
    return QLocale::c().dayName(day).toLower();
}

Result<int> dayNamed(const QString& name)
{
    for (int day = Qt::Monday; day <= Qt::Sunday; ++day)
        if (name.trimmed().size() >= 3 && nameOfDay(day).startsWith(name.trimmed(), Qt::CaseInsensitive))
            return day;
    return invalid(tr("\"%1\" is not a day such as monday.").arg(name));
}

} // namespace decant
