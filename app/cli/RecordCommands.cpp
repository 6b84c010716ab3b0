// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Links.h"
#include "core/workspace/Records.h"

namespace decant::cli {
namespace {

QJsonArray jsonOf(const std::vector<Change>& changes)
{
    const auto value = [](const std::optional<QString>& text) { return text ? *text : QJsonValue(); };
    QJsonArray records;
    for (const Change& change : changes)
        records << QJsonObject{{"run", change.runId},
                               {"time", instant(change.time)},
                               {"key", change.key},
                               {"change", change.kind},
                               {"column", change.column.isEmpty() ? QJsonValue() : change.column},
                               {"before", value(change.before)},
                               {"after", value(change.after)}};
    return records;
}

Result<> verifyRows(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    const bool repairs = call.has("--repair");
    TRY_SET(const Differences found,
            verify(call.workspace, table.id, repairs, {.allowDeletes = call.has("--allow-deletes")}, call.cancel));
    QJsonObject json{{"repaired", repairs && !found.isEmpty()}, {"rejected", found.rejected}};
    QStringList lines{found.text(repairs)};
    for (const auto& [name, group] : {std::pair(u"missing"_s, found.missing), std::pair(u"extra"_s, found.extra),
                                      std::pair(u"stale"_s, found.stale)}) {
        json[name] = group.count;
        json[name + "_keys"] = QJsonArray::fromStringList(group.keys);
        for (const QString& key : group.keys)
            lines << name.leftJustified(9) + key;
    }
    call.out.result(lines.join(u'\n'), json);
    return found.isEmpty() || repairs ? Result<>() : fail(tr("To fetch or delete just those rows, add --repair."));
}

Result<> showChanges(const Call& call)
{
    TRY_SET(const int runId, call.number("RUN", 0));
    TRY_SET(const int limit, call.number("--limit", 1000));
    TRY_SET(const std::vector<Change> changes, changesOf(call.workspace, runId, limit, call.cancel));
    call.out.records(jsonOf(changes), {"key", "change", "column", "before", "after"});
    return {};
}

Result<QJsonArray> linksOfFirst(const Call& call, Id tableId)
{
    TRY_SET(const auto rows, openSubject(call.workspace, {Subject::Kind::Table, tableId}, call.cancel));
    RowSet first;
    TRY(readRows(call.workspace, rows->shape().subject,
                 {.columns = namesIn(rows->shape().columns), .query = call.text("--query"), .limit = 1}, first,
                 call.cancel));
    TRY_SET(const auto links, first.rows.empty()
                                  ? std::vector<RowLink>()
                                  : linksOf(call.workspace, rows->shape(), first.rows.front(), call.cancel));
    QJsonArray json;
    for (const RowLink& link : links) {
        TRY_SET(const QString target, nameOf(call.workspace, link.target));
        json << QJsonObject{
            {"link", link.goesBack ? "from" : "to"}, {"table", target}, {"column", link.column}, {"query", link.query}};
    }
    return json;
}

Result<> showRecord(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Record record, recordAt(call.workspace, table.id, {.query = call.text("--query")}, call.cancel));
    TRY_SET(const QJsonArray links, linksOfFirst(call, table.id));
    call.out.result(record.text() + u'\n' +
                        (record.raw.isEmpty() ? tr("The raw landing does not have it.") : record.raw),
                    QJsonObject{{"key", record.key},
                                {"run", record.runId},
                                {"vanished", record.hasVanished},
                                {"raw", record.raw.isEmpty() ? QJsonValue() : record.raw},
                                {"links", links},
                                {"timeline", jsonOf(record.timeline)}});
    if (!call.out.isJson() && !links.isEmpty())
        call.out.records(links, {"link", "table", "column", "query"});
    if (!call.out.isJson() && !record.timeline.empty())
        call.out.records(jsonOf(record.timeline), {"time", "run", "change", "column", "before", "after"});
    return {};
}

} // namespace

Commands recordCommands()
{
    return {{"verify",
             tr("Compare a table with its source"),
             {{"TABLE"}, {"--repair", {}, tr("Fetch or delete the rows that differ")}, allowDeletesFlag()},
             verifyRows},
            {"changes",
             tr("Show what a run changed, for a table that keeps its history"),
             {{"RUN", {}, tr("Its id")}, {"--limit", "N", tr("For how many rows (1000)")}},
             showChanges},
            {"record",
             tr("Show a row's run, raw record, links and timeline"),
             {{"TABLE"}, {"--query", "Q", tr("The first row that matches"), true}},
             showRecord}};
}

} // namespace decant::cli
