// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Command.h"

/// The options that `schedule add` and `schedule edit` share.
namespace decant::cli {

std::vector<Parameter> scheduleOptions(bool isNew);

/// `schedule` with what the call changes about it.
Result<Schedule> scheduleIn(const Call& call, Schedule schedule);

} // namespace decant::cli
