// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"

namespace decant {

/// The table and model that a run goes by.
struct Described {
    Table table;
    Model model;
};

/// Asks the source for its fields, and brings the saved definitions in line: a table that takes all fields gets the new
/// ones, and a lost field keeps its column. Fails when a lost field is part of a key.
Result<Described> followSchema(const Plan& plan, Source& source, const Journal& journal);

} // namespace decant
