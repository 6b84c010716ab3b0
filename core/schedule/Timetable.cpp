// SPDX-License-Identifier: MIT
#include "core/schedule/Timetable.h"

#include "core/catalog/Hours.h"
#include "core/schedule/Starts.h"

namespace decant {

Result<Timetable> Timetable::read(const Catalog& catalog)
{
    Timetable timetable;
    TRY_SET(timetable.schedules, catalog.all<Schedule>());
    TRY_SET(timetable.states, catalog.states<ScheduleState>());
    TRY_SET(timetable.health, catalog.states<Health>());
    TRY_SET(const std::vector<System> systems, catalog.all<System>());
    for (const System& system : systems)
        timetable.systems.insert(system.id, system);
    for (size_t i = 0; i < timetable.schedules.size(); ++i)
        timetable.m_places.insert(timetable.schedules[i].id, i);
    return timetable;
}

const Schedule* Timetable::find(Id id) const
{
    return m_places.contains(id) ? &schedules[m_places[id]] : nullptr;
}

std::vector<const Schedule*> Timetable::chainOf(Id scheduleId) const
{
    std::vector<const Schedule*> chain;
    for (const Schedule* link = find(scheduleId); link && chain.size() < schedules.size();
         link = find(link->timing.afterId))
        chain.push_back(link);
    return chain;
}

const Schedule* Timetable::headOf(const Schedule& schedule) const
{
    const std::vector<const Schedule*> chain = chainOf(schedule.id);
    return !chain.empty() && std::ranges::all_of(chain, &Schedule::isActive) ? chain.back() : nullptr;
}

bool Timetable::wouldLoop(Id scheduleId, Id candidate) const
{
    return std::ranges::count(chainOf(candidate), scheduleId, &Schedule::id) > 0;
}

QStringList Timetable::followersOf(Id scheduleId) const
{
    QStringList names;
    for (const Schedule& each : schedules)
        if (each.isActive && each.timing.afterId == scheduleId)
            names << each.name << followersOf(each.id);
    return names;
}

QString Timetable::whyHeld(Id systemId, const QDateTime& now) const
{
    return decant::whyHeld(systems.value(systemId), health.value(systemId), now);
}

QDateTime Timetable::staleFrom(const Schedule& schedule, const QDateTime& lastSuccess, int intervals) const
{
    const Schedule* head = headOf(schedule);
    const qint64 interval = head ? intervalSeconds(head->timing) : 0;
    if (interval == 0)
        return {};
    // A new schedule is given the time until its first start.
    const QDateTime since = std::max(states[schedule.id].since, states[head->id].since);
    const QDateTime young = nextStart(head->timing, states[head->id].since, since).addSecs(-interval);
    return std::max(lastSuccess.isValid() ? lastSuccess : young, young).addSecs(interval * intervals);
}

} // namespace decant
