// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Schedule.h"
#include "core/catalog/Table.h"

namespace decant {

/// How fresh an entity's data has to be.
enum class Pace { OnDemand, Nightly, Hourly, Live };

constexpr auto namesOf(Pace)
{
    return std::array{"on-demand", "nightly", "hourly", "live"};
}

struct PaceAdvice {
    Pace pace = Pace::Nightly;
    QString reason;
};

/// Goes by the entity's name, and by whether its changes can be read alone.
PaceAdvice advisePace(const Entity& entity);

Timing timingOf(Pace pace);

} // namespace decant
