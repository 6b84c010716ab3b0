// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"

namespace decant {

/// An index that a table lacks.
struct IndexAdvice {
    QString column; ///< Empty for the search index.

    QString text() const;
};

/// The one that would do most for these rows of a table; nothing when it has it, or none would help.
Result<std::optional<IndexAdvice>> adviseIndex(const Workspace& workspace, Id tableId, RowRequest request);
/// Adds it to the table's definition, and builds it.
Result<> takeAdvice(const Workspace& workspace, Id tableId, const IndexAdvice& advice, const Cancel& cancel);

} // namespace decant
