// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"
#include "core/store/Stage.h"
#include "core/transform/Mapper.h"

/// What a run does about the rows that its map turns down.
namespace decant {

/// As many of a run's rejects stay with its record. The copy has all of the latest run's.
constexpr qint64 rejectsKeptPerRun = 1000;

/// Maps the kept values of earlier rejects again, since a lookup or a script may take them now.
Result<> retryRejects(Stage& stage, Mapper& mapper, const QStringList& fields);
/// Files the rejects under the run, and fails when they are past the table's limit.
Result<> accountForRejects(const Stage& stage, Journal& journal);
/// The stage's counts, with skipped rows counted as such alone.
RunCounts withSkips(const Stage& stage);

} // namespace decant
