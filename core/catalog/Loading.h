// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"

namespace decant {

/// How a table is kept up to date.
struct Loading {
    /// What becomes of a row that the source no longer has.
    enum class Vanished { Remove, Mark, Keep };
    /// What a run does about new fields at the source. Auto adds them to a table that has all the others. Stop also
    /// stops for a field that is lost or has another type.
    enum class Drift { Auto, Add, Ignore, Stop };

    static constexpr int longestOverlap = 30 * 24 * 3600;
    static constexpr int mostDaysApart = 366;
    static constexpr int mostRawDays = 36'600;

    bool tracksChanges = true; ///< Otherwise every run is a full load.
    QString changeField;       ///< Empty for the entity's own way.
    QString changeTimeField;   ///< The time of day beside a change field that is a date.
    int overlapSeconds = 600;
    int sweepHours = 24; ///< 0 for never, as in the next.
    int fullLoadDays = 7;
    Vanished vanished = Vanished::Remove;
    int deleteLimitPercent = 25; ///< A run that would delete more of the rows stops and asks.
    Drift drift = Drift::Auto;
    bool keepsHistory = false;
    bool keepsRaw = true;
    int rawDays = 30;      ///< 0 for ever.
    QString archiveFolder; ///< Takes the raw files that are past their days. Without one they are deleted.

    /// The change field, and its time field where it has one. Empty when changes are not read by a field.
    QStringList changeFields(const Entity& entity) const;
    bool usesDeltaLinks(const Entity& entity) const;

    bool operator==(const Loading&) const = default;
};

constexpr auto namesOf(Loading::Vanished)
{
    return std::array{"remove", "mark", "keep"};
}

constexpr auto namesOf(Loading::Drift)
{
    return std::array{"auto", "add", "ignore", "stop"};
}

/// Whether the field can tell when its row was changed: a date, a datetime, or 8 or 14 digits that spell one.
bool canBeChangeField(const Field& field, const Entity& entity);
bool canBeChangeTimeField(const Field& field);

/// As it is stored: within its limits, and with its fields in the entity's spelling.
Result<Loading> checked(Loading loading, const Entity& entity);

} // namespace decant
