// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Tables.h"

namespace decant::cli {
namespace {

Result<> rows(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    RowRequest request{
        .columns = call.names("--fields"), .sortBy = call.text("--sort"), .descending = call.has("--descending")};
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
              {"--sort", "COLUMN", tr("Sort by this column before the key")},
              {"--descending", {}, tr("Highest first")},
              {"--offset", "N", tr("Leave out the first rows")},
              {"--limit", "N", tr("How many rows; all by default")}},
             rows}};
}

} // namespace decant::cli
