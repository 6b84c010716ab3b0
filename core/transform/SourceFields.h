// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/catalog/Run.h"
#include "core/catalog/Table.h"

/// What a table takes from its source.
namespace decant {

/// The fields that tell a table's rows apart at the source: the entity's key, else those of the coalesce key.
QStringList sourceKeyOf(const Table& table, const Entity& entity);
/// What a run asks the source for: the map's inputs, the source key and the change field.
QStringList fieldsToRead(const Table& table, const Entity& entity);

/// The source's values, as they are kept with a rejected row.
std::string printSourceValues(const QStringList& fields, std::span<const Cell> row);
RowBatch readSourceValues(const QStringList& fields, const std::vector<Reject>& rejects);

} // namespace decant
