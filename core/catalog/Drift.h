// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

/// How definitions follow a source whose fields change.
namespace decant {

/// The entity as it is described now, with what a description does not bring: the dot-walked fields known before, and
/// the fields that the source has dropped, marked as lost.
Entity followed(const Entity& before, Entity now);

bool hasAllFields(const Table& table, const Entity& entity);

/// Gives a table that takes all fields a column for each new one, and names them.
Result<QStringList> addNewFields(Table& table, const Entity& entity);

} // namespace decant
