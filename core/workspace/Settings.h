// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// Where "this week" begins in queries; Monday unless it is set. Workspace::calendar gives it.
Result<> setFirstDayOfWeek(const Workspace& workspace, Qt::DayOfWeek day);

/// Takes an English name such as `sunday`.
Result<Qt::DayOfWeek> dayNamed(const QString& name);
QString nameOfDay(Qt::DayOfWeek day);

} // namespace decant
