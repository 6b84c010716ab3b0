// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/saprfc/Bapi.h"

namespace decant::saprfc {

/// Makes a call for each combination of the inputs' values. No row of a call that failed is given.
Result<std::unique_ptr<Cursor>> readResult(HttpClient& http, Bapi bapi, const ReadRequest& request);

} // namespace decant::saprfc
