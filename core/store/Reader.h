// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Calendar.h"
#include "core/store/Copy.h"
#include "core/store/RowSink.h"

namespace decant {

struct RowRequest {
    QStringList columns; ///< Empty for all but Decant's own.
    QString query;       ///< An encoded query over the columns.
    Calendar calendar;
    bool labels = false; ///< From the display view, where the table has one. The query still sees stored values.
    QString sortBy;      ///< Before the query's own order and the key, which settles it.
    bool descending = false;
    qint64 offset = 0;
    std::optional<qint64> limit;
    bool count = false;
    bool showsMarks = false; ///< Puts `_deleted_at` before all columns, where the table marks vanished rows.
};

struct RowsRead {
    Applied applied;     ///< What the copy knew about the table in the state that was read.
    qint64 matching = 0; ///< When it was asked to count.
};

/// The table as queries see it: a field for each column, with the label and choices of the column's source field.
Entity entityOf(const Applied& applied);

Result<RowsRead> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink);

} // namespace decant
