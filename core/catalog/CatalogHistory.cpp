// SPDX-License-Identifier: MIT
#include "core/catalog/Catalog.h"
#include "core/catalog/DefinitionJson.h"

#ifndef Q_OS_WIN
#include <pwd.h>
#include <unistd.h>
#endif

/// The catalog's records of what has happened: runs, their logs, and events.
namespace decant {
namespace {

QString userName()
{
#ifdef Q_OS_WIN
    return qEnvironmentVariable("USERNAME");
#else
    const passwd* entry = getpwuid(geteuid()); // NOLINT(concurrency-mt-unsafe): called once.
    return entry ? QString::fromLocal8Bit(entry->pw_name) : QString::number(geteuid());
#endif
}

} // namespace

Result<std::vector<Run>> Catalog::runs(const RunFilter& filter) const
{
    QString sql = "SELECT runs.id, table_id, name, details FROM runs CROSS JOIN tables ON tables.id = table_id WHERE 1";
    QVariantList values;
    const auto require = [&](bool isWanted, const QString& condition, const QVariant& value) {
        if (isWanted) {
            sql += " AND " + condition;
            values << value;
        }
    };
    require(filter.id != 0, "runs.id = ?", filter.id);
    require(filter.beforeId != 0, "runs.id < ?", filter.beforeId);
    require(filter.tableId != 0, "table_id = ?", filter.tableId);
    require(filter.scheduleId != 0, "schedule_id = ?", filter.scheduleId);
    require(filter.status.has_value(), "status = ?", nameOf(filter.status.value_or(Run::Status::Running)));
    require(filter.from.isValid(), "started >= ?", filter.from.toSecsSinceEpoch());
    require(filter.until.isValid(), "started < ?", filter.until.toSecsSinceEpoch());
    if (filter.onlyLatestOfEachTable)
        sql += " AND runs.id IN (SELECT (SELECT max(id) FROM runs WHERE table_id = t.id) FROM tables t)";
    TRY_SET(const Rows rows, execute(sql + " ORDER BY runs.id DESC LIMIT ?", values << filter.limit));
    std::vector<Run> runs;
    for (const QVariantList& row : rows) {
        Run& run = runs.emplace_back(fromJsonText<Run>(row[3].toString()));
        run.id = row[0].toLongLong();
        run.tableId = row[1].toLongLong();
        run.table = row[2].toString();
    }
    return runs;
}

Result<QHash<Id, std::vector<Run>>> Catalog::recentRuns(int countEach) const
{
    TRY_SET(const Rows rows,
            execute("SELECT t.id, r.id, status, started FROM tables t CROSS JOIN runs r "
                    "ON r.id IN (SELECT id FROM runs WHERE table_id = t.id ORDER BY id DESC LIMIT ?) ORDER BY r.id",
                    {countEach}));
    QHash<Id, std::vector<Run>> recent;
    for (const QVariantList& row : rows)
        recent[row[0].toLongLong()].push_back(
            {.id = row[1].toLongLong(),
             .status = fromName<Run::Status>(row[2].toString()).value_or(Run::Status::Failed),
             .started = QDateTime::fromSecsSinceEpoch(row[3].toLongLong(), Qt::UTC)});
    return recent;
}

Result<> Catalog::saveRun(Run& run) const
{
    TRY_SET(const Rows rows,
            execute("INSERT INTO runs VALUES (nullif(?, 0), ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                    "SET status = excluded.status, started = excluded.started, details = excluded.details RETURNING id",
                    {run.id, run.tableId, run.occasion.scheduleId, nameOf(run.status), run.started.toSecsSinceEpoch(),
                     toJsonText(run)}));
    run.id = rows[0][0].toLongLong();
    return {};
}

Result<std::vector<LogLine>> Catalog::log(Id runId) const
{
    TRY_SET(const Rows rows, execute("SELECT time, text FROM run_log WHERE run_id = ? ORDER BY rowid", {runId}));
    std::vector<LogLine> lines;
    for (const QVariantList& row : rows)
        lines.push_back({row[0].toDateTime(), row[1].toString()});
    return lines;
}

Result<> Catalog::appendLog(Id runId, const LogLine& line) const
{
    TRY(execute("INSERT INTO run_log VALUES (?, ?, ?)", {runId, line.time.toString(Qt::ISODateWithMs), line.text}));
    return {};
}

Result<std::vector<Reject>> Catalog::rejects(Id runId) const
{
    TRY_SET(const Rows rows,
            execute("SELECT key, reason, source_values FROM run_rejects WHERE run_id = ? ORDER BY rowid", {runId}));
    std::vector<Reject> rejects;
    for (const QVariantList& row : rows)
        rejects.push_back({row[0].toString(), row[1].toString(), row[2].toString()});
    return rejects;
}

Result<> Catalog::saveRejects(Id runId, const std::vector<Reject>& rejects) const
{
    return transact([&]() -> Result<> {
        TRY(execute("DELETE FROM run_rejects WHERE run_id = ?", {runId}));
        for (const Reject& reject : rejects)
            TRY(execute("INSERT INTO run_rejects VALUES (?, ?, ?, ?)",
                        {runId, reject.key, reject.reason, reject.values}));
        return {};
    });
}

Result<std::vector<Event>> Catalog::events(bool ofAudit, int limit) const
{
    TRY_SET(
        const Rows rows,
        execute("SELECT details FROM events WHERE is_audit = ? ORDER BY time DESC, id DESC LIMIT ?", {ofAudit, limit}));
    std::vector<Event> events;
    for (const QVariantList& row : rows)
        events.push_back(fromJsonText<Event>(row[0].toString()));
    return events;
}

Result<> Catalog::record(Event event) const
{
    static const QString user = userName();
    event.user = user;
    TRY(execute("INSERT INTO events VALUES (NULL, ?, ?, ?)",
                {event.isAudit(), event.time.toSecsSinceEpoch(), toJsonText(event)}));
    return {};
}

Result<> Catalog::forgetOldHistory(const QDateTime& now) const
{
    TRY_SET(const Settings kept, settings());
    if (kept.runDays == 0)
        return {};
    const qint64 oldest = now.addDays(-kept.runDays).toSecsSinceEpoch();
    TRY(execute(
        "DELETE FROM runs WHERE started < ? AND id < (SELECT max(id) FROM runs r WHERE r.table_id = runs.table_id)",
        {oldest}));
    TRY(execute("DELETE FROM events WHERE is_audit = 0 AND time < ?", {oldest}));
    return {};
}

} // namespace decant
