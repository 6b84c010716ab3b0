// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Text.h"

#include <QDateTime>
#include <QTimeZone>

#include <array>

namespace decant {

enum class Unit { Minute, Hour, Day, Week, Month, Quarter, Year };

constexpr auto namesOf(Unit)
{
    return std::array{"minute", "hour", "day", "week", "month", "quarter", "year"};
}

/// What a date function gives.
struct Instant {
    QDateTime time;
    bool endsPeriod = false; ///< The last second of a period, which then includes that second's fractions.
};

/// What "today" and "this week" mean. It is fixed once for a run, so that all its requests agree.
struct Calendar {
    QDateTime now;
    QTimeZone zone;
    Qt::DayOfWeek firstDay = Qt::Monday;

    /// A day or longer keeps the time on the clock.
    QDateTime shifted(const QDateTime& time, Unit unit, int count) const;
    QDateTime startOf(const QDateTime& time, Unit unit) const;
    Instant endOf(const QDateTime& time, Unit unit) const;

    /// Evaluates a call like `gs.daysAgoStart(3)`. Nothing for any other script.
    std::optional<Instant> evaluate(const QString& call) const;

    bool operator==(const Calendar&) const = default;
};

} // namespace decant
