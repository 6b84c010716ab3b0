// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/store/DisplayViews.h"
#include "core/workspace/Tables.h"

namespace decant::cli {
namespace {

Result<> rows(const Call& call)
{
    const QString name = call.text("TABLE");
    const QString suffix = displayViewName({});
    const bool namesView = name.endsWith(suffix, Qt::CaseInsensitive) && !call.workspace.get<Table>(name);
    TRY_SET(const Table table, call.workspace.get<Table>(namesView ? name.chopped(suffix.size()) : name));
    RowRequest request{.columns = call.names("--fields"),
                       .query = call.text("--query"),
                       .labels = namesView || call.has("--labels"),
                       .sortBy = call.text("--sort"),
                       .descending = call.has("--descending")};
    TRY_SET(request.offset, call.number("--offset", 0));
    if (call.has("--limit")) {
        TRY_SET(request.limit, call.number("--limit", 0));
    }
    TRY(readRows(call.workspace, table.id, request, *call.out.rows(), call.cancel));
    return {};
}

} // namespace

Commands rowsCommands()
{
    return {{"rows",
             tr("Show rows of the copy"),
             {{"TABLE"},
              {"--fields", "A,B", tr("Only these columns; Decant's own can be named too")},
              queryOption(),
              {"--labels", {}, tr("Show choices and references by their labels, as TABLE_display does")},
              {"--sort", "COLUMN", tr("Sort by this column before the key")},
              {"--descending", {}, tr("Highest first")},
              {"--offset", "N", tr("Leave out the first rows")},
              {"--limit", "N", tr("How many rows; all by default")}},
             rows}};
}

} // namespace decant::cli
