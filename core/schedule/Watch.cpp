// SPDX-License-Identifier: MIT
#include "core/schedule/Watch.h"

#include "core/catalog/Hours.h"
#include "core/store/Copy.h"

namespace decant {
namespace {

using Status = Health::Status;

/// This costs no request: a refused logon is sent again only once its secret has changed or a test has passed.
constexpr qint64 secondsBetweenLooksForASecret = 5;

/// Also after the clock has been set back.
bool havePassed(qint64 seconds, const QDateTime& last, const QDateTime& now)
{
    return !last.isValid() || std::abs(last.secsTo(now)) >= seconds;
}

/// After a night's sleep, the catch-up is given its chance first. A suspended system has had its one alert.
QSet<Id> excusedTables(const Timetable& timetable, const QDateTime& now)
{
    constexpr qint64 secondsOfChance = 900;
    const auto isCatchingUp = [&](const Schedule& each) {
        const std::optional<Job> job = timetable.states[each.id].job;
        return job && job->occasion.trigger != Occasion::Trigger::Schedule && job->retries == 0 &&
               job->due.secsTo(now) < secondsOfChance && timetable.whyHeld(each.systemId, now).isEmpty();
    };
    QSet<Id> excused;
    for (const Schedule& schedule : timetable.schedules) {
        const Schedule* head = timetable.headOf(schedule);
        if (isCatchingUp(schedule) || (head && isCatchingUp(*head)) ||
            timetable.health[schedule.systemId].status == Status::Suspended)
            excused.unite({schedule.tableIds.begin(), schedule.tableIds.end()});
    }
    return excused;
}

} // namespace

Result<> noteHealth(ScheduleContext& context, Id systemId, const Result<>& answer)
{
    Health now{Status::Up, context.now()};
    if (!answer)
        now = {answer.error().kind == Error::Kind::LogonRefused ? Status::Suspended : Status::Down, now.checkedAt,
               answer.error().text()};
    bool wasSuspended = false;
    TRY(context.catalog.change<Health>(systemId, [&](Health& health) {
        wasSuspended = health.status == Status::Suspended;
        if (!wasSuspended || now.status == Status::Up)
            health = now;
        return Result<>();
    }));
    TRY_SET(const System system, context.catalog.get<System>(systemId));
    if (!wasSuspended && now.status == Status::Suspended)
        context.raise(
            Event::Kind::Suspended, system.name,
            tr("The schedules of %1 are suspended until its logon works again. %2").arg(system.name, now.error));
    if (wasSuspended && now.status == Status::Up)
        context.raise(Event::Kind::Resumed, system.name,
                      tr("%1 takes the logon again, and its schedules go on.").arg(system.name));
    return {};
}

Result<std::vector<StaleTable>> staleTimes(const Paths& paths, const Catalog& catalog, const Timetable& timetable)
{
    TRY_SET(const Settings settings, catalog.settings());
    TRY_SET(Copy copy, Copy::open(paths.copy(), Copy::Access::Read));
    TRY_SET(const auto freshness, copy.freshness());
    // There one schedule's success says nothing about the rows of another.
    QSet<Id> loadedInParts;
    for (const Schedule& schedule : timetable.schedules)
        if (!(schedule.query + schedule.queryScript).isEmpty())
            loadedInParts.unite({schedule.tableIds.begin(), schedule.tableIds.end()});
    QHash<Id, QDateTime> earliest;
    for (const Schedule& schedule : timetable.schedules) {
        for (const Id id : schedule.tableIds) {
            const QDateTime from = timetable.staleFrom(
                schedule,
                loadedInParts.contains(id) ? timetable.states[schedule.id].lastSuccess : freshness[id].extractedAt,
                settings.staleIntervals);
            if (from.isValid() && from < earliest.value(id, from.addSecs(1)))
                earliest.insert(id, from);
        }
    }
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    std::vector<StaleTable> times;
    for (const Listed& table : tables)
        if (earliest.contains(table.id))
            times.push_back({table.id, table.name, earliest[table.id],
                             tr("%1 is stale: no run has succeeded for %2 intervals of its schedule.")
                                 .arg(table.name, QString::number(settings.staleIntervals))});
    return times;
}

Watch::Watch(ScheduleContext& context) : m_context(context), m_stop(context.stop.child())
{
    m_threads.setMaxThreadCount(8);
}

Watch::~Watch()
{
    m_stop.request();
    m_threads.waitForDone();
}

Result<> Watch::tick(const Timetable& timetable)
{
    const QDateTime now = m_context.now();
    for (const System& system : timetable.systems) {
        const bool awaitsSecret =
            timetable.health[system.id].status == Status::Suspended && system.logon.method != Logon::Method::None;
        if (havePassed(awaitsSecret ? secondsBetweenLooksForASecret : secondsBetweenBeats, m_lastBeats.value(system.id),
                       now) &&
            !system.isSample && !m_beating.contains(system.id) && whyClosed(system, now).isEmpty())
            beat(system.id);
    }
    if (havePassed(secondsBetweenBeats, m_lastPing, now)) {
        m_lastPing = now;
        m_nextStaleCheck = {};
        TRY_SET(const Settings settings, m_context.catalog.settings());
        m_context.alerts.ping(settings.pingUrl);
    }
    return m_nextStaleCheck.isValid() && now < m_nextStaleCheck ? Result<>() : checkStaleTables(timetable);
}

void Watch::beat(Id systemId)
{
    m_lastBeats.insert(systemId, m_context.now());
    m_beating.insert(systemId);
    m_threads.start([this, systemId] {
        QMetaObject::invokeMethod(this, [this, systemId, answer = m_context.services.ping(systemId, m_stop)] {
            m_beating.remove(systemId);
            if (answer.value_or(true) && !m_stop.requested())
                std::ignore = noteHealth(m_context, systemId, answer ? Result<>() : Failure(answer.error()));
        });
    });
}

Result<> Watch::checkStaleTables(const Timetable& timetable)
{
    const QDateTime now = m_context.now();
    m_nextStaleCheck = now.addSecs(secondsBetweenBeats);
    TRY_SET(const std::vector<StaleTable> tables, staleTimes(m_context.services.paths, m_context.catalog, timetable));
    TRY_SET(const auto known, m_context.catalog.states<TableState>());
    const QSet<Id> excused = excusedTables(timetable, now);
    for (const StaleTable& table : tables) {
        const bool isStale = table.from <= now;
        if (!isStale || excused.contains(table.id))
            m_nextStaleCheck = std::min(m_nextStaleCheck, isStale ? now.addSecs(10) : table.from);
        if (isStale == known[table.id].isStale || excused.contains(table.id))
            continue;
        TRY(m_context.catalog.change<TableState>(table.id, [&](TableState& state) {
            state.isStale = isStale;
            return Result<>();
        }));
        if (isStale)
            m_context.raise(Event::Kind::Stale, table.name, table.text);
    }
    return {};
}

} // namespace decant
