// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"
#include "core/sources/Source.h"

namespace decant::servicenow {

Result<std::unique_ptr<Source>> open(Connection connection);

/// Cuts a pasted page's address back to the instance, and fills in its token address and API key header.
void complete(System& system);

RecordDecoder recordDecoder(const std::vector<Field>& fields);

} // namespace decant::servicenow
