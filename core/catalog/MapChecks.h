// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

namespace decant {

/// Checks the table's map against its entity, and puts it as it is stored: with fields in the entity's spelling, and
/// without settings that have no effect. Scripts and patterns are compiled later, by a Mapper.
Result<> checkMap(Table& table, const Entity& entity);

} // namespace decant
