// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Command.h"

namespace decant::cli {

/// Runs the tables with their progress in view, and prints their runs. Fails unless all succeed.
Result<> runTables(const Call& call, const std::vector<Id>& tableIds, const RunOptions& options = {});

} // namespace decant::cli
