// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"
#include "core/sources/Source.h"

/// SAP tables, and the results of BAPIs.
namespace decant::saprfc {

void complete(System& system);
Result<std::unique_ptr<Source>> open(Connection connection);

} // namespace decant::saprfc
