// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Loader.h"

/// A run with a query of its own reads only a part of its table, and knows nothing about the rest.
namespace decant {

/// The stored rows that may be in that part, as a query over the table's columns.
Result<Query> storedPart(const Plan& plan, Source& source, const Described& described, const Table& stored,
                         const Calendar& calendar);

/// The rows that may be in the part once the stage is committed.
Result<qint64> countStoredPart(Loader& loader);

/// After a delta: sweeps the part unless the source's count of it, and the copy's, have both risen by just the new
/// keys. The copy's shows a row that has come over from another part, and would hide a delete.
Result<> reconcilePart(Source& source, Loader& loader, Sync& sync, const QDateTime& now, bool sweeps);

} // namespace decant
