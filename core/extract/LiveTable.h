// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/store/VirtualTable.h"

namespace decant {

/// An entity as a table in SQL, read from its source with the statement's constraints. The source is opened at the
/// first scan.
Result<std::unique_ptr<VirtualTable>> liveTableOf(const Entity& entity,
                                                  std::function<Result<std::unique_ptr<Source>>()> openSource);

} // namespace decant
