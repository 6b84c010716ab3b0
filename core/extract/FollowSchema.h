// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"

namespace decant {

/// The table and model that a run goes by.
struct Described {
    Table table;
    Model model;
};

/// Asks the source for its fields, logs what has changed, and brings the saved definitions in line. Fails when the key
/// or the change field is lost, or the table stops for changes.
Result<Described> followSchema(const Plan& plan, Source& source, const Journal& journal);

} // namespace decant
