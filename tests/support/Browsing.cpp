// SPDX-License-Identifier: MIT
#include "tests/support/Browsing.h"

namespace decant::test {

Rows linesOf(const RowSet& rows)
{
    Rows lines;
    for (const RowSet::Row& row : rows.rows) {
        QStringList cells;
        for (const RowSet::Shown& cell : row)
            cells << cell.text.value_or(u"NULL"_s);
        lines << cells.join(u'|');
    }
    return lines;
}

Rows rowsOf(const Workspace& workspace, const QString& name, const RowRequest& request)
{
    RowSet rows;
    must(readRows(workspace, must(subjectNamed(workspace, name)), request, rows, {}));
    return linesOf(rows);
}

} // namespace decant::test
