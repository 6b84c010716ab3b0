// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Stage.h"

namespace decant {

/// Makes a sealed stage the table's new state, in one durable transaction that also records the run and its counts.
/// Fails, and shows them, when rows share a coalesce key.
Result<> commit(Copy& copy, const Stage& stage, const RunCounts& counts);

} // namespace decant
