// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// Adds the sample system and those of its tables that are missing. Gives all of them, to be run.
Result<std::vector<Id>> setUpSample(const Workspace& workspace, const Cancel& cancel);

} // namespace decant
