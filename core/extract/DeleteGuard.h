// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"
#include "core/store/Suspects.h"

namespace decant {

/// A loss of rows that needs the user's approval.
struct MassDeletion {
    qint64 rows = 0;
    QString text;
};

/// What the stage would delete, with its extra suspects, when that is too much.
Result<std::optional<MassDeletion>> massDeletionOf(const Stage& stage, const Suspects& suspects);

/// Logs the keys, and gives the error that stops the run.
Failure askForApproval(const MassDeletion& deletion, sqlite::Database& database, const Stage& stage,
                       const Suspects& suspects, const Journal& journal);

} // namespace decant
