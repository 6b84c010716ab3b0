// SPDX-License-Identifier: MIT
#include "app/cli/TableEdit.h"
#include "core/catalog/Indexes.h"

namespace decant::cli {
namespace {

Result<> index(const Call& call)
{
    return editTable(call, [&](Table& table, const Entity&) -> Result<> {
        const QStringList columns = call.names("COLUMN");
        if (call.has("--search"))
            table.hasSearchIndex = !call.has("--remove");
        if (call.has("--search") && columns.isEmpty())
            return {};
        return call.has("--remove") ? removeIndex(table, columns) : addIndex(table, columns);
    });
}

} // namespace

Commands indexCommands()
{
    return {{"table index",
             tr("Build one index over these columns, and keep it through runs"),
             {{"TABLE"},
              {"[COLUMN...]"},
              {"--search", {}, tr("The search index over the table's text")},
              {"--remove", {}, tr("Drop it")}},
             index}};
}

} // namespace decant::cli
