// SPDX-License-Identifier: MIT
#include "core/workspace/RunExport.h"

#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Runs.h"

#include <QFile>
#include <QSaveFile>

namespace decant {

QJsonObject recordOf(const Run& run)
{
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QJsonValue() : text; };
    QJsonObject record = toJson(run.counts);
    record["id"] = run.id;
    record["table"] = run.table;
    record["mode"] = nameOf(run.mode);
    record["status"] = nameOf(run.status);
    record["started"] = orNull(run.started.toUTC().toString(Qt::ISODate));
    record["seconds"] = run.seconds;
    for (size_t i = 0; i < run.phaseSeconds.size(); ++i)
        record["seconds_" + nameOf(static_cast<Run::Phase>(i))] = std::round(run.phaseSeconds[i] * 1000) / 1000;
    record["attempts"] = run.attempts;
    record["retry_at"] = orNull(run.retryAt.toUTC().toString(Qt::ISODate));
    record["trigger"] = nameOf(run.occasion.trigger);
    record["schedule"] = orNull(run.occasion.schedule);
    record["query"] = orNull(run.occasion.query);
    record["address"] = orNull(run.reached.address);
    record["client"] = orNull(run.reached.client);
    record["account"] = orNull(run.reached.account);
    record["error"] = orNull(run.error);
    record["note"] = orNull((run.occasion.note + u' ' + run.note()).trimmed());
    return record;
}

Result<qint64> exportRuns(const Workspace& workspace, const RunFilter& filter, const QString& path,
                          const Cancel& cancel)
{
    constexpr int runsAtOnce = 2000;
    static const QStringList columns = splitNames(
        "id,table,mode,status,trigger,schedule,started,seconds,seconds_connecting,seconds_reading,seconds_checking,"
        "seconds_committing,attempts,read,inserted,updated,unchanged,deleted,rejected,ignored,warnings,unreadable,"
        "query,"
        "address,client,account,note,error");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner))
        return fail(tr("Cannot write %1: %2.").arg(path, file.errorString()));
    file.write("\xEF\xBB\xBF" + columns.join(u',').toUtf8() + "\r\n"); // Without the mark, Excel does not read UTF-8.
    qint64 count = 0;
    for (RunFilter page = filter; count != filter.limit;) {
        page.limit =
            filter.limit < 0 ? runsAtOnce : static_cast<int>(std::min<qint64>(runsAtOnce, filter.limit - count));
        TRY_SET(const std::vector<Run> runs, history(workspace, page));
        TRY(cancel.check());
        if (runs.empty())
            break;
        for (const Run& run : runs) {
            const QJsonObject record = recordOf(run);
            QStringList cells;
            for (const QString& column : columns)
                cells << spreadsheetCell(record[column].toVariant().toString(), u',');
            file.write(cells.join(u',').toUtf8() + "\r\n");
        }
        count += std::ssize(runs);
        page.beforeId = runs.back().id;
    }
    if (!file.commit())
        return fail(tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return count;
}

} // namespace decant
