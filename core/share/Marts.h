// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/store/Copy.h"

namespace decant {

/// The mart's statement in brackets, to follow FROM.
QString subqueryOf(const Mart& mart);

/// The stored tables that a statement reads, also through views, in lower case.
Result<QSet<QString>> tablesReadBy(sqlite::Database& database, const QString& from);

/// Fails when one of them cannot be read, or they lead in a circle.
Result<> checkMarts(const QString& copyPath, const std::vector<Mart>& marts, const QString& removedName);

/// Creates it in the copy, in place of what has the old name, all or nothing.
Result<> buildMart(Copy& copy, const Mart& mart, const QString& oldName);
Result<> dropMart(Copy& copy, const QString& name);

struct Refreshed {
    QSet<QString> changed;         ///< In lower case.
    QMap<QString, Error> failures; ///< By mart. Each keeps its last good rows.
};
/// Builds the materialized marts that these tables feed anew, each after those that it reads.
Refreshed refreshMarts(Copy& copy, const std::vector<Mart>& marts, const QStringList& changedTables);

} // namespace decant
