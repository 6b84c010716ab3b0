// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Output.h"
#include "core/catalog/Run.h"

namespace decant::cli {

void printRuns(const Output& out, const std::vector<Run>& runs);
/// A bar on standard error.
void showProgress(const Run& run);
/// Says on standard error why it did not succeed, and what else to know.
void noteOutcome(const Run& run);

} // namespace decant::cli
