// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Catalog.h"

namespace decant {

/// All schedules with their states and systems, as they were at one moment.
class Timetable {
public:
    static Result<Timetable> read(const Catalog& catalog);

    std::vector<Schedule> schedules; ///< By name.
    QHash<Id, ScheduleState> states;
    QHash<Id, System> systems;
    QHash<Id, Health> health;

    /// Null when there is none.
    const Schedule* find(Id id) const;

    /// The schedule at the head of its chain, which may be itself. Null when a link of the chain is inactive.
    const Schedule* headOf(const Schedule& schedule) const;
    /// Whether starting after `candidate` would make a loop.
    bool wouldLoop(Id scheduleId, Id candidate) const;
    /// The active schedules that start after this one, directly or not.
    QStringList followersOf(Id scheduleId) const;

    /// Why no unattended run may use the system now; empty when one may.
    QString whyHeld(Id systemId, const QDateTime& now) const;

    /// From when the schedule's tables are stale, for one whose last success was then. Invalid for never.
    QDateTime staleFrom(const Schedule& schedule, const QDateTime& lastSuccess, int intervals) const;

private:
    /// From the schedule up to the head of its chain.
    std::vector<const Schedule*> chainOf(Id scheduleId) const;

    QHash<Id, size_t> m_places;
};

} // namespace decant
