// SPDX-License-Identifier: MIT
#include "app/cli/LoadingOptions.h"

#include <QDir>

namespace decant::cli {
namespace {

Result<> readChangeField(const Call& call, Loading& loading)
{
    TRY_SET(loading.tracksChanges, call.isOn("--delta", loading.tracksChanges || call.has("--delta-field")));
    if (call.has("--delta"))
        loading.changeField.clear();
    if (!call.has("--delta-field"))
        return {};
    const QStringList fields = splitNames(call.text("--delta-field").replace(u'+', u','));
    if (!loading.tracksChanges)
        return invalid(tr("Give %1 or %2, not both.").arg(u"--delta-field", u"--no-delta"));
    if (fields.isEmpty() || fields.size() > 2)
        return invalid(tr("--delta-field takes one field, or a date and a time like DATE+TIME."));
    loading.changeField = fields.first();
    loading.changeTimeField = fields.value(1);
    return {};
}

} // namespace

std::vector<Parameter> withLoadingOptions(std::vector<Parameter> parameters)
{
    parameters.insert(
        parameters.end(),
        {{"--delta-field", "F", tr("The change field, or a date and a time like DATE+TIME")},
         {"--delta", {}, tr("Find changes as the metadata says (the default)")},
         {"--no-delta", {}, tr("Read all rows in every run")},
         {"--overlap", "DURATION", tr("How far before the watermark a delta run begins (10m)")},
         {"--sweep-hours", "N", tr("Compare all keys and change stamps that often; 0 for never (24)")},
         {"--full-days", "N", tr("Read all rows that often; 0 for never (7)")},
         {"--vanished", "HOW", tr("Rows that the source no longer has: remove, mark or keep (remove)")},
         {"--delete-limit", "PERCENT", tr("A run that would delete more of the rows stops (25)")},
         {"--drift", "HOW", tr("New fields at the source: add, ignore, stop, or auto to add when all are selected")},
         {"--history", {}, tr("Keep every version of every row in TABLE_history")},
         {"--no-history", {}, tr("Add no more versions")},
         {"--raw", {}, tr("Keep what the source sends (the default)")},
         {"--no-raw", {}, tr("Do not keep it")},
         {"--raw-days", "N", tr("For so long; 0 for ever (30)")},
         {"--archive", "FOLDER", tr("Then move it there, and do not delete it")}});
    return parameters;
}

Result<Loading> loadingIn(const Call& call, Loading loading)
{
    TRY(readChangeField(call, loading));
    TRY_SET(const std::chrono::seconds overlap,
            call.duration("--overlap", std::chrono::seconds(loading.overlapSeconds)));
    loading.overlapSeconds = static_cast<int>(std::min<qint64>(overlap.count(), INT_MAX));
    TRY_SET(loading.sweepHours, call.number("--sweep-hours", loading.sweepHours));
    TRY_SET(loading.fullLoadDays, call.number("--full-days", loading.fullLoadDays));
    TRY_SET(loading.vanished, call.choice("--vanished", loading.vanished));
    TRY_SET(loading.deleteLimitPercent, call.number("--delete-limit", loading.deleteLimitPercent));
    TRY_SET(loading.drift, call.choice("--drift", loading.drift));
    TRY_SET(loading.keepsHistory, call.isOn("--history", loading.keepsHistory));
    TRY_SET(loading.keepsRaw, call.isOn("--raw", loading.keepsRaw));
    TRY_SET(loading.rawDays, call.number("--raw-days", loading.rawDays));
    if (const QString folder = call.text("--archive"); call.has("--archive"))
        loading.archiveFolder = folder.isEmpty() ? folder : QDir(folder).absolutePath();
    return loading;
}

} // namespace decant::cli
