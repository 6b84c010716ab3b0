// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/servicenow/TableApi.h"

namespace decant::servicenow {

struct TableRead {
    enum class Shape { Table, RotatedTable, View };

    Selection selection;
    Shape shape = Shape::Table;
    std::vector<SortKey> order; ///< Of a preview or a view.
    std::optional<qint64> limit;
    qint64 offset = 0; ///< Of a preview.
    std::optional<Position> resumeFrom;
};

constexpr auto namesOf(TableRead::Shape)
{
    return std::array{"ids", "windows", "offsets"};
}

/// Reads a table in parallel sys_id ranges, a rotated one in windows of its creation time, and a view by offset.
Result<std::unique_ptr<Cursor>> openCursor(HttpClient& http, const TableRead& read);

} // namespace decant::servicenow
