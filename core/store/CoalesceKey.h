// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"
#include "core/store/Sqlite.h"

/// Holds a table's rows to their coalesce key, also where its unique index cannot.
namespace decant {

/// SQL for the value in one case, by a function of this connection.
QString foldedKey(sqlite::Database& database, const QString& value);
/// What the keys of staged rows compare by. The index ignores the case of ASCII letters only, so where those have
/// others, this is a function of this connection.
Result<QStringList> comparedKeyTerms(sqlite::Database& database, const Table& table, const QString& staged);
/// Runs the statement that puts staged rows under the unique index. `tables` hold all rows before it.
Result<> enforceKey(sqlite::Database& database, const Table& table, const QString& statement,
                    const QStringList& tables);
/// Afterwards: fails for rows that share a key although the index takes them.
Result<> checkKeysBeyondIndex(sqlite::Database& database, const Table& table, const QString& staged,
                              const QString& whole);

} // namespace decant
