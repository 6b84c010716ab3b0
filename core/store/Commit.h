// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Landings.h"
#include "core/store/Stage.h"

namespace decant {

/// What commits together with the rows.
struct Outcome {
    RunCounts counts;
    Sync sync;
    QDateTime extractedAt;
    std::optional<Landing> landing;
};

/// Makes a sealed stage the table's new state, in one durable transaction. Fails, and shows them, when rows share a
/// coalesce key.
Result<> commit(Copy& copy, const Stage& stage, const Outcome& outcome);

} // namespace decant
