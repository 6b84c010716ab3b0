// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"
#include "core/store/Sqlite.h"

namespace decant {

/// Builds the indexes that the stored table lacks, and drops those that it no longer asks for. An index that starts
/// with text has a twin that ignores case, for sorting.
Result<> followIndexes(sqlite::Database& database, const Table& table);

} // namespace decant
