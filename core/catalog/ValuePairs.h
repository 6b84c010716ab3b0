// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/TransformMap.h"

namespace decant {

/// Reads two columns as a spreadsheet copies or saves them: parted by tabs, semicolons, commas or `=`, and quoted as in
/// CSV.
Result<std::vector<ValuePair>> readValuePairs(const QString& text);
QString printValuePairs(const std::vector<ValuePair>& pairs);

} // namespace decant
