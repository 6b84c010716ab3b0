// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"
#include "core/store/RowSink.h"

namespace decant {

struct RowRequest {
    QStringList columns; ///< Empty for all but Decant's own.
    QString sortBy;      ///< Before the key, which always settles the order.
    bool descending = false;
    qint64 offset = 0;
    std::optional<qint64> limit;
};

/// Reads from one state of the table, and gives what the copy knew about it in that state.
Result<Applied> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink);

} // namespace decant
