// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Sql.h"

namespace decant::cli {
namespace {

Result<> sql(const Call& call)
{
    TRY_SET(const QString statement,
            call.text("STATEMENT") == "-" ? call.fileText("STATEMENT") : call.text("STATEMENT"));
    TRY(runSql(call.workspace, {statement}, *call.out.rows(), call.cancel));
    return {};
}

Result<> lookup(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    TRY_SET(const int limit, call.number("--limit", call.has("--exists") ? 1 : LiveRows::highestCount));
    const QStringList fields = call.names("--fields");
    TRY_SET(const auto rows, lookUp(call.workspace, model.id,
                                    {.fields = fields, .query = call.text("--query"), .limit = limit}, call.cancel));
    if (!call.has("--limit") && rows->size() == LiveRows::highestCount)
        return invalid(tr("%1 rows or more match.").arg(formatCount(rows->size())),
                       tr("Narrow the query, or give --limit."));
    TRY(showLive(*rows, fields, *call.out.rows()));
    return call.has("--exists") && rows->size() == 0 ? fail(tr("No row matches.")) : Result<>();
}

} // namespace

Commands liveCommands()
{
    return {{"sql",
             tr("Run a read-only statement; a model is live_NAME"),
             {{"STATEMENT", {}, tr("Or - for standard input")}},
             sql},
            {"lookup",
             tr("Show a model's rows as they are now"),
             {{"MODEL"},
              queryOption(),
              {"--exists", {}, tr("Exit with 1 when no row matches")},
              {"--fields", "A,B", tr("Only these fields")},
              {"--limit", "N", tr("Only the first rows")}},
             lookup}};
}

} // namespace decant::cli
