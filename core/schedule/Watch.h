// SPDX-License-Identifier: MIT
#pragma once

#include "core/schedule/Context.h"
#include "core/schedule/Timetable.h"

#include <QSet>

namespace decant {

/// Keeps a system's health in line with an answer of its. A refused logon suspends it, with one alert.
Result<> noteHealth(ScheduleContext& context, Id systemId, const Result<>& answer);

struct StaleTable {
    Id id = 0;
    QString name;
    QDateTime from;
    QString text; ///< To say from then on.
};

/// Each table that has a repeating schedule.
Result<std::vector<StaleTable>> staleTimes(const Paths& paths, const Catalog& catalog, const Timetable& timetable);

/// What the scheduler in charge does besides starting jobs: heartbeats, stale tables and the ping.
class Watch : public QObject {
public:
    static constexpr qint64 secondsBetweenBeats = 300;

    explicit Watch(ScheduleContext& context);
    ~Watch() override;

    Result<> tick(const Timetable& timetable);
    /// Has the next tick look at what a changed definition or an ended job may have changed.
    void lookAgain() { m_nextStaleCheck = {}; }
    bool isIdle() const { return m_beating.isEmpty(); }

private:
    void beat(Id systemId);
    Result<> checkStaleTables(const Timetable& timetable);

    ScheduleContext& m_context;
    Cancel m_stop;
    QHash<Id, QDateTime> m_lastBeats;
    QSet<Id> m_beating;
    QDateTime m_lastPing;
    QDateTime m_nextStaleCheck;
    QThreadPool m_threads;
};

} // namespace decant
