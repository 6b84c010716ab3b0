// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/EntityOutput.h"
#include "core/workspace/Browse.h"
#include "core/workspace/Filters.h"

namespace decant::cli {
namespace {

Result<> entities(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const std::vector<EntitySummary> found,
            searchEntities(call.workspace, system.id, call.text("PATTERN"), call.cancel));
    QJsonArray records;
    for (const EntitySummary& entity : found)
        records << QJsonObject{{"name", entity.name}, {"label", entity.label}};
    call.out.records(records, {"name", "label"});
    if (std::ranges::any_of(found, &EntitySummary::isService))
        Output::note(
            tr("Names that end in / are services or functions. Give one as the pattern to list its entities."));
    return {};
}

Result<> describe(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const Entity entity, describeEntity(call.workspace, system.id, call.text("ENTITY"), call.cancel));
    printEntity(call.out, entity);
    return {};
}

Result<> preview(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const int limit, call.number("--limit", LiveRows::usualCount));
    const QStringList fields = call.names("--fields");
    TRY_SET(const auto rows, readLive(call.workspace, system.id, call.text("ENTITY"),
                                      {.fields = fields, .query = call.text("--query"), .limit = limit}, call.cancel));
    if (rows->gaveUp)
        Output::note(tr("Decant applies this filter itself, and stopped looking after a million rows."));
    for (const QString& note : rows->entity.notes)
        Output::note(note);
    return showLive(*rows, fields, *call.out.rows());
}

Result<> count(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const FilterReport report,
            tryFilter(call.workspace, system.id, call.text("ENTITY"), call.text("--query"), call.cancel));
    const auto number = [](std::optional<qint64> rows) { return rows ? QJsonValue(*rows) : QJsonValue(); };
    call.out.result((report.countText() + u'\n' + report.sentText()).trimmed(),
                    QJsonObject{{"matching", number(report.matching)},
                                {"total", number(report.total)},
                                {"sent", report.sent},
                                {"exact", report.isAllSent}});
    return {};
}

} // namespace

Commands browseCommands()
{
    return {{"entities", tr("Search a system's entities by name or label"), {{"SYSTEM"}, {"[PATTERN]"}}, entities},
            {"describe", tr("Show an entity's fields and key"), {{"SYSTEM"}, {"ENTITY"}}, describe},
            {"count",
             tr("Count the rows that match at the source, and show what is sent"),
             {{"SYSTEM"}, {"ENTITY"}, queryOption()},
             count},
            {"preview",
             tr("Show live rows; nothing is stored"),
             {{"SYSTEM"},
              {"ENTITY"},
              queryOption(),
              {"--fields", "A,B", tr("Only these fields")},
              {"--limit", "N", tr("How many rows (100)")}},
             preview}};
}

} // namespace decant::cli
