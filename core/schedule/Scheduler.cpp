// SPDX-License-Identifier: MIT
#include "core/schedule/Scheduler.h"

#include "core/schedule/Starts.h"

namespace decant {
namespace {

/// A start that is found later than this was missed.
constexpr qint64 secondsOfGrace = 60;

QString describeMissed(const Schedule& schedule, const ScheduleState& state, const QDateTime& now)
{
    constexpr int mostCounted = 1000;
    int count = 0;
    for (QDateTime start = state.next; start.isValid() && start <= now && count <= mostCounted; ++count)
        start = nextStart(schedule.timing, state.since, start);
    const QString first = state.next.toString(Qt::ISODate);
    if (count == 1)
        return tr("The start at %1 was missed.").arg(first);
    return (count > mostCounted ? tr("Over %1 starts were missed, from %2 on.")
                                : tr("%1 starts were missed, from %2 on."))
        .arg(formatCount(std::min(count, mostCounted)), first);
}

/// After a small step back the next start stays, so none is repeated. After a large one, the clock was wrong before.
bool isFromAWrongClock(const Schedule& schedule, const ScheduleState& state, const QDateTime& now)
{
    const bool isEvery = schedule.timing.frequency == Timing::Frequency::Every;
    return state.plannedAt.isValid() &&
           now.secsTo(state.plannedAt) > (isEvery ? schedule.timing.everySeconds + secondsOfGrace : qint64{24} * 3600);
}

/// Turns the starts that are due into one job at most. Gives what the history should say besides.
std::optional<QString> claim(const Schedule& schedule, ScheduleState& state, const QDateTime& now)
{
    const QDateTime following = nextStart(schedule.timing, state.since, state.next);
    const bool wasMissed = state.next.secsTo(now) > secondsOfGrace || (following.isValid() && following <= now);
    const QDateTime latest =
        nextStart(schedule.timing, state.since, std::max(now.addSecs(-secondsOfGrace), state.next.addMSecs(-1)));
    const bool hasTimelyStart = latest.isValid() && latest <= now;
    const QString missed = wasMissed ? describeMissed(schedule, state, now) : QString();
    state.next = nextStart(schedule.timing, state.since, now);

    if (state.job && !state.job->parts.empty())
        return tr("A start of %1 was skipped: its last job has not ended.").arg(schedule.name);
    if (state.job) { // One that is held back stands for all starts until then.
        state.job->occasion = {Occasion::Trigger::CatchUp,
                               tr("It stands for all starts since %1.").arg(state.job->due.toString(Qt::ISODate))};
        return std::nullopt;
    }
    if (hasTimelyStart || schedule.catchesUp) {
        const bool isCatchUp = wasMissed && schedule.catchesUp;
        state.job = {.occasion = {isCatchUp ? Occasion::Trigger::CatchUp : Occasion::Trigger::Schedule,
                                  isCatchUp ? missed : QString()},
                     .due = now};
    }
    return wasMissed && !schedule.catchesUp ? std::optional(tr("%1 skips missed starts. %2").arg(schedule.name, missed))
                                            : std::nullopt;
}

} // namespace

Result<std::unique_ptr<Scheduler>> Scheduler::create(ScheduleServices services, Role role, const Cancel& stop)
{
    TRY_SET(Catalog catalog, Catalog::open(services.paths.catalog()));
    return std::make_unique<Scheduler>(std::move(services), role, stop, std::move(catalog));
}

Scheduler::Scheduler(ScheduleServices services, Role role, const Cancel& stop, Catalog catalog)
    : m_role(role),
      m_context{std::move(services),
                std::move(catalog),
                {m_context.services.paths.catalog(), m_context.services.clock},
                stop},
      m_watch(m_context),
      m_jobs(m_context)
{
    connect(&m_ticks, &QTimer::timeout, this, &Scheduler::tick);
    connect(&m_jobs, &Jobs::failed, this, &Scheduler::report);
    connect(&m_jobs, &Jobs::ended, this, [this] { m_watch.lookAgain(); });
}

void Scheduler::start()
{
    m_ticks.setTimerType(Qt::PreciseTimer);
    m_ticks.start(std::chrono::milliseconds(500));
    tick();
}

void Scheduler::tick()
{
    if (const Result<> worked = work(); !worked)
        report(worked.error());
    else
        m_lastTrouble.clear();
}

void Scheduler::report(const Error& error)
{
    if (error.kind != Error::Kind::Cancelled && std::exchange(m_lastTrouble, error.message) != error.message)
        emit failed(error);
}

Result<> Scheduler::work()
{
    TRY(m_jobs.tick());
    if (m_role != Role::ByHand)
        TRY(takeCharge());
    if (!m_charge)
        return {};
    // First those that were left, since a stopped one would be in the way of a start.
    TRY(follow());
    TRY(adoptJobs());
    const QDateTime now = m_context.now();
    for (const Schedule& schedule : m_timetable.schedules) {
        const ScheduleState& state = m_timetable.states[schedule.id];
        if ((state.next.isValid() && state.next <= now) || isFromAWrongClock(schedule, state, now))
            TRY(claimDueStarts(schedule));
    }
    TRY(follow());
    TRY(adoptJobs());
    TRY(follow());
    return m_watch.tick(m_timetable);
}

Result<> Scheduler::takeCharge()
{
    const Paths& paths = m_context.services.paths;
    if (m_role == Role::Agent && !m_presence) {
        TRY_SET(m_presence, tryLock(paths.agentLock()));
    }
    if (m_charge)
        return {};
    TRY_SET(m_charge, tryLock(paths.schedulerLock()));
    if (m_charge) {
        m_jobs.leaveRetries();
        emit tookCharge();
    }
    return {};
}

/// Edits by any process take effect with the next tick, and an idle tick reads no more than these counters.
Result<> Scheduler::follow()
{
    TRY_SET(const Revision revision, m_context.catalog.revision());
    if (revision.definitions == m_seen.definitions && revision.states == m_seen.states)
        return {};
    TRY_SET(m_timetable, Timetable::read(m_context.catalog));
    if (std::exchange(m_seen, revision).definitions != revision.definitions)
        m_watch.lookAgain();
    return {};
}

Result<> Scheduler::claimDueStarts(const Schedule& known)
{
    const QDateTime now = m_context.now();
    std::optional<QString> skipped;
    bool isNewJob = false;
    TRY(m_context.catalog.change<ScheduleState>(known.id, [&](ScheduleState& state) -> Result<> {
        TRY_SET(const Schedule schedule, m_context.catalog.get<Schedule>(known.id));
        if (isFromAWrongClock(schedule, state, now)) {
            state.since = std::min(state.since, now);
            state.next = schedule.isActive ? nextStart(schedule.timing, state.since, now) : QDateTime();
            if (state.job)
                state.job->due = std::min(state.job->due, now.addSecs(schedule.retrySeconds));
        } else if (state.next.isValid() && state.next <= now) {
            const bool hadJob = state.job.has_value();
            skipped = claim(schedule, state, now);
            isNewJob = !hadJob && state.job;
        }
        state.plannedAt = now;
        return {};
    }));
    if (skipped)
        m_context.raise(Event::Kind::Skipped, known.name, *skipped);
    if (const QString held = isNewJob ? m_timetable.whyHeld(known.systemId, now) : QString(); !held.isEmpty())
        m_context.raise(Event::Kind::Note, known.name, tr("%1 waits. %2").arg(known.name, held));
    return {};
}

Result<> Scheduler::adoptJobs()
{
    const QDateTime now = m_context.now();
    std::multimap<QDateTime, Id> due;
    QHash<Id, bool> isHeld;
    for (const Schedule& schedule : m_timetable.schedules) {
        const std::optional<Job>& job = m_timetable.states[schedule.id].job;
        if (!job || m_jobs.has(schedule.id) || (job->due > now && !job->isUnderWay && !job->isStopped))
            continue;
        if (!isHeld.contains(schedule.systemId))
            isHeld.insert(schedule.systemId, !m_timetable.whyHeld(schedule.systemId, now).isEmpty());
        if (!isHeld[schedule.systemId] || job->isByHand() || job->isUnderWay || job->isStopped)
            due.emplace(job->due, schedule.id);
    }
    for (const auto& [time, id] : due)
        if (m_jobs.count() < Jobs::mostAtOnce)
            TRY(m_jobs.adopt(id));
    return {};
}

} // namespace decant
