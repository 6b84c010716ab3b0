// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Verify.h"

namespace decant {

/// One run, on the calling thread. A run that fails is still a Run; an error means that none could start.
Result<Run> extract(const RunOrder& order, const Cancel& cancel, const Journal::Observer& observer);

/// With `repairs` it is recorded as a delta run; without, it leaves no trace.
Result<Differences> verifyTable(const RunOrder& order, bool repairs, const Cancel& cancel);

} // namespace decant
