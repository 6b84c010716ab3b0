// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"
#include "core/catalog/Schedule.h"

namespace decant {

constexpr std::chrono::milliseconds longestScript = std::chrono::seconds(5);

/// The encoded query of a start: what the schedule's script gives, else its static one.
Result<QString> resolveQuery(const Schedule& schedule, const QDateTime& lastSuccess, const QDateTime& now,
                             const Cancel& cancel, std::chrono::milliseconds limit = longestScript);

} // namespace decant
