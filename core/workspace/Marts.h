// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/store/RowSink.h"
#include "core/workspace/Workspace.h"

namespace decant {

/// The first rows of a statement that need not be saved.
Result<RowSet> previewMart(const Workspace& workspace, const QString& sql, const Cancel& cancel);
/// Builds it in the copy, and refreshes the marts that it feeds.
Result<Mart> saveMart(const Workspace& workspace, Mart mart, const Cancel& cancel);
Result<> removeMart(const Workspace& workspace, Id martId, Approval approval, const Cancel& cancel);

/// Refuses to rename or remove a table, or a column, that a mart names. `after` is empty for a removal.
Result<> checkMartsKeep(const Catalog& catalog, const Table& before, const Table& after);

} // namespace decant
