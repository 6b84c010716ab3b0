// SPDX-License-Identifier: MIT
#include "core/workspace/Records.h"

#include "core/base/KeyText.h"
#include "core/extract/Delta.h"
#include "core/extract/Extraction.h"
#include "core/extract/Replay.h"
#include "core/query/Encoded.h"
#include "core/workspace/Tables.h"

#include <QRegularExpression>

namespace decant {

Result<Differences> verify(const Workspace& workspace, Id tableId, bool repairs, const RunOptions& options,
                           const Cancel& cancel)
{
    TRY_SET(const RunOrder order, orderRun(workspace, tableId, options));
    return verifyTable(order, repairs, cancel);
}

Result<std::vector<Change>> changesOf(const Workspace& workspace, Id runId, qint64 mostRows, const Cancel& cancel)
{
    TRY_SET(const Run run, runById(workspace, runId));
    TRY_SET(const Table table, workspace.get<Table>(run.tableId));
    if (!table.loading.keepsHistory)
        return invalid(tr("%1 keeps no history, so its changes are not known field by field.").arg(table.name),
                       tr("Turn it on for later runs: on the table's Loading tab, or with table edit --history."));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read, cancel));
    return readChanges(copy, table.id, {.runId = runId, .mostVersions = mostRows});
}

QString Record::text() const
{
    const QString name = key.isEmpty() ? tr("This row") : key;
    return (hasVanished ? tr("%1 was found gone from the source in run %2.") : tr("%1 was last changed by run %2."))
        .arg(name, QString::number(runId));
}

QString Record::rawByLine() const
{
    static const QRegularExpression token(uR"("(?:[^"\\]++|\\.)*+"|[^"\s])"_s);
    QString lines;
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(raw)) {
        const QStringView text = match.capturedView();
        depth += static_cast<int>(text == u"{" || text == u"[") - static_cast<int>(text == u"}" || text == u"]");
        lines += depth == 0 ? u"\n"_s + text.toString() : text.toString();
        if (depth == 1 && (text == u"{" || text == u","))
            lines += "\n  ";
        else if (text == u":")
            lines += u' ';
    }
    return lines;
}

Result<Record> recordAt(const Workspace& workspace, Id tableId, RowRequest request, const Cancel& cancel)
{
    request.columns = {"_id"};
    request.limit = 1;
    RowSet ids;
    TRY(readRows(workspace, tableId, request, ids, cancel));
    if (ids.rows.empty())
        return fail(tr("No row matches."));
    RowSet own;
    TRY(readRows(workspace, tableId,
                 {.columns = {"_source_key", "_batch_id", "_hash"}, .query = "_id=" + *ids.rows[0][0].text}, own,
                 cancel));
    if (own.rows.empty())
        return fail(tr("No row matches."));

    const QString sourceKey = own.rows[0][0].text.value_or(QString());
    Record record{describeKeyText(sourceKey.toStdString()), own.rows[0][1].text->toLongLong(), !own.rows[0][2].text};
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read, cancel));
    TRY_SET(record.timeline, readChanges(copy, tableId, {.sourceKey = sourceKey}));
    TRY_SET(record.raw, findRawRecord(workspace.paths(), copy, tableId, sourceKey, cancel));
    return record;
}

Result<Sync> syncOf(const Workspace& workspace, Id tableId)
{
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const std::optional<Applied> applied, copy.applied(tableId));
    return applied ? applied->sync : Sync();
}

bool loadsDeltas(Table table, const Loading& loading, const Entity& entity)
{
    table.loading = loading;
    return canLoadDeltas(table, entity);
}

bool losesRowsWithTime(const Table& table)
{
    return table.loading.vanished == Loading::Vanished::Remove && hasRelativeDate(table.filter);
}

QString describeLoading(const Table& table, const Entity& entity, const Sync& sync)
{
    if (!canLoadDeltas(table, entity))
        return tr("Every run reads all rows.");
    const QString fields = table.loading.changeFields(entity).join(" + ");
    const bool isInScope = sync.scope == scopeOf(table, entity);
    if (wantsDeltaLinks(table, entity) && (!isInScope || !sync.deltaLink.isEmpty() || fields.isEmpty()))
        return tr("Changes come through the service's delta link.");
    if (!isInScope || !sync.watermark.isValid())
        return tr("After a full load, changes are found by %1.").arg(fields);
    return tr("Changes are found by %1. The watermark is %2.")
        .arg(fields, sync.watermark.toUTC().toString(Qt::ISODate));
}

} // namespace decant
