// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/RunOutput.h"
#include "core/workspace/RunExport.h"
#include "core/workspace/Runs.h"
#include "core/workspace/Status.h"

#include <QJsonDocument>

namespace decant::cli {
namespace {

Result<RunFilter> filterIn(const Call& call)
{
    RunFilter filter;
    if (call.has("TABLE")) {
        TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
        filter.tableId = table.id;
    }
    if (call.has("--schedule")) {
        TRY_SET(const Schedule schedule, call.workspace.get<Schedule>(call.text("--schedule")));
        filter.scheduleId = schedule.id;
    }
    if (call.has("--status")) {
        TRY_SET(filter.status, call.choice("--status", Run::Status::Failed));
    }
    if (call.has("--limit")) {
        TRY_SET(filter.limit, call.number("--limit", 0));
    }
    TRY_SET(filter.from, call.instant("--from"));
    TRY_SET(filter.until, call.instant("--until"));
    return filter;
}

Result<> showHistory(const Call& call)
{
    TRY_SET(const RunFilter filter, filterIn(call));
    if (call.has("--to")) {
        TRY_SET(const qint64 count, exportRuns(call.workspace, filter, call.text("--to"), call.cancel));
        call.out.result(tr("Wrote %1 runs to %2.").arg(formatCount(count), call.text("--to")),
                        QJsonObject{{"runs", count}});
        return {};
    }
    TRY_SET(const std::vector<Run> runs, history(call.workspace, filter));
    printRuns(call.out, runs);
    return {};
}

Result<> showLog(const Call& call)
{
    TRY_SET(const int runId, call.number("RUN", 0));
    TRY_SET(const std::vector<LogLine> lines, runLog(call.workspace, runId));
    QJsonArray records;
    for (const LogLine& line : lines)
        records << QJsonObject{{"time", instant(line.time)}, {"text", line.text}};
    call.out.records(records, {"time", "text"});
    return {};
}

Result<> showEvents(bool ofAudit, const Call& call)
{
    TRY_SET(const int limit, call.number("--limit", INT_MAX));
    TRY_SET(const std::vector<Event> events, eventsOf(call.workspace, ofAudit, limit));
    const auto parsed = [](const QString& json) {
        return json.isEmpty() ? QJsonValue() : QJsonDocument::fromJson(json.toUtf8()).object();
    };
    QJsonArray records;
    for (const Event& event : events) {
        QJsonObject record{{"time", instant(event.time)},
                           {"event", nameOf(event.kind)},
                           {"subject", event.subject},
                           {"text", event.text}};
        if (ofAudit) {
            record["user"] = event.user;
            record["changes"] = event.differences().join("; ");
            record["before"] = parsed(event.before);
            record["after"] = parsed(event.after);
        }
        records << record;
    }
    call.out.records(records, ofAudit ? QStringList{"time", "user", "event", "subject", "text", "changes"}
                                      : QStringList{"time", "event", "subject", "text"});
    return {};
}

} // namespace

Commands historyCommands()
{
    const Parameter limit{"--limit", "N", tr("Only the newest")};
    return {{"history",
             tr("List runs, newest first"),
             {{"[TABLE]"},
              {"--schedule", "NAME", tr("Only those of this schedule")},
              {"--status", "STATUS", tr("running, succeeded, failed, cancelled or interrupted")},
              {"--from", "INSTANT", tr("Started then or later (UTC)")},
              {"--until", "INSTANT", tr("Started before then")},
              limit,
              {"--to", "FILE", tr("Write them to this CSV file")}},
             showHistory},
            {"log", tr("Show a run's log"), {{"RUN", {}, tr("Its id")}}, showLog},
            {"events",
             tr("List alerts, and starts that were skipped or held back"),
             {limit},
             std::bind_front(showEvents, false)},
            {"audit",
             tr("List changes to definitions, and approved mass deletions"),
             {limit},
             std::bind_front(showEvents, true)}};
}

} // namespace decant::cli
