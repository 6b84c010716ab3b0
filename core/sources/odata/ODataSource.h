// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"
#include "core/sources/Source.h"

namespace decant::odata {

Result<std::unique_ptr<Source>> open(Connection connection);

/// Fills in the API key's header that SAP uses.
void complete(System& system);

RecordDecoder recordDecoder(const std::vector<Field>& fields);

} // namespace decant::odata
