// SPDX-License-Identifier: MIT
#include "core/schedule/Jobs.h"

#include "core/catalog/Hours.h"
#include "core/extract/Journal.h"
#include "core/schedule/QueryScript.h"
#include "core/schedule/Watch.h"

namespace decant {
namespace {

using enum Job::Part::Status;

/// A job that keeps taking its process down with it is given up.
constexpr int mostInterruptions = 5;

bool hasAny(const Job& job, Job::Part::Status status)
{
    return std::ranges::count(job.parts, status, &Job::Part::status) > 0;
}

Job::Part::Status statusAfter(const Result<Run>& outcome, const Job& job)
{
    using Kind = Error::Kind;
    // A service may take the heartbeat's logon, and refuse each run's all the same.
    constexpr int mostRefusals = 3;
    const std::optional<Kind> error = outcome ? outcome->errorKind : outcome.error().kind;
    if (!error)
        return Succeeded;
    // For another run to leave the table, or for the suspended system's new secret.
    if (error == Kind::Busy ||
        (error == Kind::LogonRefused && outcome && outcome->attempts < mostRefusals && !job.isByHand()))
        return Waiting;
    if (error == Kind::Cancelled)
        return Cancelled;
    return error == Kind::Invalid || error == Kind::LogonRefused || error == Kind::NeedsApproval ? Failed : Retryable;
}

} // namespace

Jobs::Jobs(ScheduleContext& context) : m_context(context)
{
    connect(&m_queue, &RunQueue::progressed, this, &Jobs::progressed);
    connect(&m_queue, &RunQueue::finished, this, [this](Id tableId, const Result<Run>& outcome) {
        if (const Result<> settled = settle(tableId, outcome); !settled)
            emit failed(settled.error());
    });
}

Result<bool> Jobs::take(Id scheduleId)
{
    TRY_SET(FileLock lock, tryLock(m_context.services.paths.scheduleLock(scheduleId)));
    return lock && m_owned.emplace(scheduleId, std::move(lock)).second;
}

Result<> Jobs::store(Id scheduleId, const Job& job) const
{
    return m_context.catalog.change<ScheduleState>(scheduleId, [&](ScheduleState& state) {
        const bool wasStopped = state.job && state.job->isStopped && !job.parts.empty(); // Since it was read.
        state.job = job;
        state.job->isStopped |= wasStopped;
        return Result<>();
    });
}

Result<> Jobs::startNow(Id scheduleId)
{
    TRY_SET(const Schedule schedule, m_context.catalog.get<Schedule>(scheduleId));
    TRY_SET(const bool isOurs, take(scheduleId));
    if (!isOurs)
        return fail(Error::Kind::Busy, tr("%1 is running already.").arg(schedule.name));
    TRY_SET(const ScheduleState state, m_context.catalog.state<ScheduleState>(scheduleId));
    if (state.job && !state.job->isStopped)
        m_context.raise(Event::Kind::Skipped, schedule.name,
                        tr("The job of %1 that was waiting has given way to one by hand.").arg(schedule.name));
    TRY(store(scheduleId, {.occasion = {Occasion::Trigger::Manual}, .due = m_context.now()}));
    return advance(scheduleId);
}

Result<> Jobs::adopt(Id scheduleId)
{
    TRY_SET(const bool isOurs, take(scheduleId));
    if (!isOurs)
        return {};
    TRY_SET(ScheduleState state, m_context.catalog.state<ScheduleState>(scheduleId));
    if (state.job && state.job->isUnderWay) {
        TRY(recover(*state.job));
        TRY(store(scheduleId, *state.job));
    }
    return advance(scheduleId);
}

Result<std::optional<Run>> Jobs::latestRun(const Job& job, Id tableId) const
{
    TRY_SET(const std::vector<Run> runs,
            m_context.catalog.runs({.tableId = tableId, .scheduleId = job.occasion.scheduleId, .limit = 1}));
    return !runs.empty() && runs.front().occasion.time == job.occasion.time ? std::optional(runs.front())
                                                                            : std::nullopt;
}

/// A run may have committed just before its process ended, and must not be run twice.
Result<> Jobs::recover(Job& job) const
{
    TRY(settleDeadRuns(m_context.services.paths, m_context.catalog));
    for (Job::Part& part : job.parts) {
        TRY_SET(const std::optional<Run> run, latestRun(job, part.tableId));
        if (run && run->status == Run::Status::Succeeded && run->started >= job.due)
            part.status = Succeeded;
    }
    job.isUnderWay = false;
    ++job.interruptions;
    for (Job::Part& part : job.parts)
        if (job.interruptions > mostInterruptions && (part.status == Waiting || part.status == Retryable))
            part = {part.tableId, Failed, tr("The program ended %1 times during this job.").arg(job.interruptions)};
    return {};
}

/// The job that has waited longest gets the next free table.
Result<> Jobs::tick()
{
    std::multimap<QDateTime, Id> inTurn;
    for (const auto& [id, lock] : m_owned) {
        TRY_SET(const ScheduleState state, m_context.catalog.state<ScheduleState>(id));
        inTurn.emplace(state.job.value_or(Job()).due, id);
    }
    for (const auto& [due, id] : inTurn)
        if (has(id))
            TRY(advance(id));
    return {};
}

void Jobs::cancelAll()
{
    m_isCancelled = true;
    for (const Id tableId : m_running.keys())
        m_queue.cancel(tableId);
    if (const Result<> ticked = tick(); !ticked)
        emit failed(ticked.error());
}

Result<> Jobs::advance(Id scheduleId)
{
    const Result<Schedule> schedule = m_context.catalog.get<Schedule>(scheduleId);
    TRY_SET(ScheduleState state, m_context.catalog.state<ScheduleState>(scheduleId));
    const bool isRunning = m_running.key(scheduleId) != 0;
    if (!schedule || !state.job) {
        if (!isRunning && m_owned.erase(scheduleId) > 0)
            emit ended(scheduleId, false);
        return {};
    }
    Job& job = *state.job;
    job.isStopped |= m_isCancelled;
    if (job.isStopped)
        return isRunning ? Result<>() : finish(*schedule, job);
    if (job.parts.empty())
        TRY(begin(*schedule, state.lastSuccess, job));
    // A table that has been taken out of the schedule meanwhile is nothing to wait for.
    for (Job::Part& part : job.parts)
        if (std::ranges::count(schedule->tableIds, part.tableId) == 0 && m_running.value(part.tableId) != scheduleId)
            part.status = Succeeded;
    if (hasAny(job, Waiting))
        return startRuns(*schedule, job);
    const bool mayRetry =
        job.retries < schedule->retries && (schedule->isActive || job.occasion.trigger == Occasion::Trigger::Manual);
    return mayRetry && hasAny(job, Retryable) ? planRetry(*schedule, job) : finish(*schedule, job);
}

Result<> Jobs::begin(const Schedule& schedule, const QDateTime& lastSuccess, Job& job) const
{
    Occasion& occasion = job.occasion;
    occasion.scheduleId = schedule.id;
    occasion.schedule = schedule.name;
    occasion.time = m_context.now();
    if (occasion.note.isEmpty() && job.due.secsTo(occasion.time) > 60)
        occasion.note = tr("It was due at %1, and had to wait.").arg(job.due.toString(Qt::ISODate));
    for (const Id tableId : schedule.tableIds)
        job.parts.push_back({tableId});
    if (const Result<QString> query = resolveQuery(schedule, lastSuccess, occasion.time, m_context.stop))
        occasion.query = *query;
    else if (query.error().kind == Error::Kind::Cancelled)
        return Failure(query.error());
    else // Its runs fail with this, so that the history shows it.
        occasion.refusal = query.error().text();
    return store(schedule.id, job);
}

Result<> Jobs::startRuns(const Schedule& schedule, Job& job)
{
    const QDateTime now = m_context.now();
    TRY_SET(const System system, m_context.catalog.get<System>(schedule.systemId));
    TRY_SET(const Health health, m_context.catalog.state<Health>(system.id));

    const QString held = job.due <= now && !job.isByHand() ? whyHeld(system, health, now) : QString();
    if (job.due > now || !held.isEmpty()) {
        if (m_running.key(schedule.id) != 0 || (m_waitsForRetries && held.isEmpty()))
            return {};
        job.isUnderWay = false;
        TRY(store(schedule.id, job));
        m_owned.erase(schedule.id);
        if (!held.isEmpty()) {
            m_context.raise(Event::Kind::Note, schedule.name, tr("%1 waits. %2").arg(schedule.name, held));
            emit this->held(schedule.id);
        }
        return {};
    }

    if (!std::exchange(job.isUnderWay, true))
        TRY(store(schedule.id, job));
    const RunOptions options{
        .full = schedule.isFull, .startsAfresh = schedule.retriesAll && job.retries > 0, .occasion = job.occasion};
    for (const Job::Part& part : job.parts) {
        // None waits in the queue, where a stop or a pause would not reach it.
        if (part.status != Waiting || m_running.contains(part.tableId) || m_running.size() >= RunQueue::mostAtOnce)
            continue;
        const Result<RunOrder> order = m_context.services.order(part.tableId, options);
        const auto goesFirst = [&](const Job::Part& other) {
            return order && order->after.contains(other.tableId) && other.status == Waiting;
        };
        if (std::ranges::any_of(job.parts, goesFirst) ||
            (order && std::ranges::any_of(order->after, std::bind_front(&RunQueue::has, &m_queue))))
            continue;
        m_running.insert(part.tableId, schedule.id);
        if (!order)
            return settle(part.tableId, Failure(order.error()));
        m_queue.add(*order);
    }
    return {};
}

Result<> Jobs::settle(Id tableId, const Result<Run>& outcome)
{
    const Id scheduleId = m_running.take(tableId);
    const std::optional<Error::Kind> error = outcome ? outcome->errorKind : outcome.error().kind;
    if (outcome)
        emit ran(*outcome);
    TRY(m_context.catalog.change<ScheduleState>(scheduleId, [&](ScheduleState& state) {
        for (size_t i = 0; state.job && i < state.job->parts.size(); ++i)
            if (Job::Part& part = state.job->parts[i]; part.tableId == tableId)
                part = {tableId, statusAfter(outcome, *state.job),
                        outcome ? outcome->table + ": " + outcome->error : outcome.error().text()};
        return Result<>();
    }));
    if (const Result<Schedule> schedule = m_context.catalog.get<Schedule>(scheduleId);
        schedule && outcome && (!error || error == Error::Kind::LogonRefused))
        TRY(noteHealth(m_context, schedule->systemId, error ? fail(*error, outcome->error) : Result<>()));
    return error == Error::Kind::Busy ? Result<>() : tick();
}

Result<> Jobs::planRetry(const Schedule& schedule, Job& job)
{
    job.due = m_context.now().addSecs(schedule.retrySeconds);
    job.isUnderWay = false;
    const QString line =
        tr("Retry %1 of %2 follows at %3.")
            .arg(QString::number(++job.retries), QString::number(schedule.retries), job.due.toString(Qt::ISODate));
    for (Job::Part& part : job.parts) {
        if (part.status == Retryable)
            TRY(noteRetry(job, part.tableId, job.due, line));
        if (part.status == Retryable || (part.status == Succeeded && schedule.retriesAll))
            part.status = Waiting;
    }
    TRY(store(schedule.id, job));
    m_context.raise(Event::Kind::Note, schedule.name, line);
    return startRuns(schedule, job);
}

Result<> Jobs::noteRetry(const Job& job, Id tableId, const QDateTime& retryAt, const QString& line) const
{
    TRY_SET(std::optional<Run> run, latestRun(job, tableId));
    if (!run || run->retryAt == retryAt)
        return {};
    run->retryAt = retryAt;
    TRY(m_context.catalog.saveRun(*run));
    return m_context.catalog.appendLog(run->id, {m_context.now(), line});
}

Result<> Jobs::finish(const Schedule& schedule, const Job& job)
{
    QStringList errors;
    for (const Job::Part& part : job.parts) {
        if (part.status == Failed || part.status == Retryable)
            errors << part.error;
        if (part.status == Waiting)
            TRY(noteRetry(job, part.tableId, {}, tr("The job was stopped, so no retry follows.")));
    }
    const bool succeeded = errors.isEmpty() && !hasAny(job, Cancelled) && !job.isStopped;
    TRY_SET(const std::vector<Schedule> followers, followersToStart(schedule, succeeded));

    // The followers are stored in the same transaction, so that no crash can come between.
    bool wasFailing = false;
    QStringList skipped;
    TRY(m_context.catalog.change<ScheduleState>(schedule.id, [&](ScheduleState& state) -> Result<> {
        wasFailing = !state.lastError.isEmpty();
        state.job.reset();
        state.lastSuccess = succeeded ? job.occasion.time : state.lastSuccess;
        state.lastError = succeeded || !errors.isEmpty() ? errors.mid(0, 3).join(u' ') : state.lastError;
        for (const Schedule& follower : followers) {
            TRY_SET(const bool isQueued,
                    enqueue(follower.id, {Occasion::Trigger::AfterJob, tr("It follows %1.").arg(schedule.name)}));
            if (!isQueued)
                skipped << follower.name;
        }
        return {};
    }));
    m_owned.erase(schedule.id);

    TRY_SET(const Health health, m_context.catalog.state<Health>(schedule.systemId));
    if (!errors.isEmpty() && health.status != Health::Status::Suspended) // Which has had its own alert.
        m_context.raise(Event::Kind::Failed, schedule.name,
                        tr("%1 has failed. %2").arg(schedule.name, errors.mid(0, 3).join(u' ')));
    if (job.isStopped)
        m_context.raise(Event::Kind::Note, schedule.name, tr("The job of %1 was stopped.").arg(schedule.name));
    if (succeeded && wasFailing)
        m_context.raise(Event::Kind::Recovered, schedule.name, tr("%1 has succeeded again.").arg(schedule.name));
    for (const QString& name : skipped)
        m_context.raise(Event::Kind::Skipped, name,
                        tr("A start of %1 was skipped: its last job has not ended.").arg(name));
    for (const Schedule& follower : followers)
        TRY(adopt(follower.id));
    emit ended(schedule.id, succeeded);
    return {};
}

Result<std::vector<Schedule>> Jobs::followersToStart(const Schedule& schedule, bool succeeded) const
{
    TRY_SET(std::vector<Schedule> followers, m_context.catalog.all<Schedule>());
    std::erase_if(followers, [&](const Schedule& each) {
        return each.timing.afterId != schedule.id || !each.isActive || !schedule.isActive || m_isCancelled ||
               !(succeeded || each.timing.afterAnyEnd);
    });
    return followers;
}

Result<bool> Jobs::enqueue(Id scheduleId, const Occasion& occasion) const
{
    bool isQueued = false;
    TRY(m_context.catalog.change<ScheduleState>(scheduleId, [&](ScheduleState& state) {
        isQueued = !state.job;
        if (isQueued)
            state.job = {.occasion = occasion, .due = m_context.now()};
        return Result<>();
    }));
    return isQueued;
}

} // namespace decant
