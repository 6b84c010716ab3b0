// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"
#include "core/query/Search.h"
#include "core/store/Sqlite.h"

namespace decant {

// A table's search index is an FTS5 table that holds only the words of each row, by its `_id`.

/// Builds or drops it, as the table says.
Result<> followSearchIndex(sqlite::Database& database, const Table& table);
Result<> dropSearchIndex(sqlite::Database& database, Id tableId);

// Both do nothing while there is no index. `rows` is what follows FROM, and has the table's columns.

Result<> addToSearchIndex(sqlite::Database& database, const Table& table, const QString& rows);
/// Before they are deleted.
Result<> removeFromSearchIndex(sqlite::Database& database, const Table& table, const QString& rows);

/// A condition on the table for the rows that the search finds, which are the same with and without the index.
Result<QString> searchCondition(sqlite::Database& database, const Table& table, const Search& search);

} // namespace decant
