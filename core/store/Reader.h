// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Criteria.h"
#include "core/store/Copy.h"
#include "core/store/RowSink.h"

namespace decant {

/// The table as queries see it: a field for each column, with the label and choices of the column's source field.
Entity entityOf(const Applied& applied);

/// Fails while the copy does not have the table.
Result<Applied> storedTable(Copy& copy, Id tableId);

/// All from one state of the table.
Result<> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink);

} // namespace decant
