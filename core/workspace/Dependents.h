// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"

/// What refers to a table's columns from outside it, and could not follow a change.
namespace decant {

/// Refuses a lookup into a table or column that is not there, and lookups that go in a circle.
Result<> checkLookups(const Catalog& catalog, const Table& table);
/// Refuses an edit that takes a column away from another table's lookup, or from a schedule's query.
Result<> checkDependents(const Catalog& catalog, const Table& before, const Extraction& edited);
/// Refuses to remove tables that another looks values up in.
Result<> checkRemovable(const Catalog& catalog, const QSet<Id>& tableIds);

} // namespace decant
