// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"

namespace decant {

/// One full load, on the calling thread. A run that fails is still a Run; an error means that none could start.
Result<Run> extract(const RunOrder& order, const Cancel& cancel, const Journal::Observer& observer);

} // namespace decant
