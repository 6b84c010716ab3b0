// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"
#include "core/query/Query.h"
#include "core/store/Sqlite.h"

namespace decant {

/// Queries ignore case, and an index does not. This walks a text column's index letter by letter to find the spellings
/// that the table has of a condition's values, and gives SQL that names them exactly. Nothing where the column leads
/// no index, the test is not for equality or a prefix, or there are too many spellings.
Result<std::optional<QString>> bySpellings(sqlite::Database& database, const Table& table, const Condition& condition);

} // namespace decant
