// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"

/// What creating and saving a table have in common.
namespace decant {

/// Null where the model's own fields are enough to check a table: only an instance has dot-walks and query ACLs.
Result<std::unique_ptr<Source>> sourceToCheck(const Workspace& workspace, const Model& model, const Cancel& cancel);

/// Checks all but the filter, and compiles the map.
Result<> checkMapOf(const Workspace& workspace, Extraction& extraction);
/// Also checks the filter, and puts it in source fields.
Result<> checkTable(const Workspace& workspace, Extraction& extraction, Source* source);

/// Adds the dot-walked fields that the table uses to its stored model.
Result<> saveDotWalks(const Catalog& catalog, Extraction& extraction);

/// Refuses a table whose name, or whose history's, is that of a view, a live model, a history or another table.
Result<> checkNameIsFree(const Catalog& catalog, const Table& table);

} // namespace decant
