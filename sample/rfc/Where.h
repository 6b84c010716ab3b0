// SPDX-License-Identifier: MIT
#pragma once

#include "sample/odata/Expression.h"
#include "sample/rfc/Backend.h"

namespace sample::rfc {

/// Reads the OPTIONS of a table read as strictly as SAP does, and throws its faults.
odata::Expression parseOptions(const std::vector<Members>& lines, const Dataset& set);

} // namespace sample::rfc
