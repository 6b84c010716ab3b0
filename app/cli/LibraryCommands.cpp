// SPDX-License-Identifier: MIT
#include "core/workspace/Library.h"

#include "app/cli/Command.h"

#include <QJsonArray>

namespace decant::cli {

namespace {

Result<> list(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    QJsonArray records;
    for (const Template& each : templatesFor(system))
        records << QJsonObject{{"name", each.name},
                               {"title", each.title},
                               {"reads", each.reads()},
                               {"class", nameOf(each.dataClass)},
                               {"load", each.changeField.isEmpty() ? u"full"_s : u"delta"_s},
                               {"schedule", nameOf(paceOf(each))}};
    call.out.records(records, {"name", "reads", "class", "load", "schedule"});
    return {};
}

Result<> check(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const std::vector<Fitting> fittings,
            checkTemplates(call.workspace, system.id, call.names("NAME"), call.cancel));
    QJsonArray records;
    for (const Fitting& each : fittings)
        records << QJsonObject{{"name", each.standard.name},
                               {"fits", each.draft.has_value()},
                               {"dropped", QJsonArray::fromStringList(each.dropped)},
                               {"result", each.text()}};
    call.out.records(records, {"name", "result"});
    const auto unfit = std::ranges::count_if(fittings, [](const Fitting& each) { return !each.draft; });
    return unfit == 0 ? Result<>() : fail(tr("Standard models that do not fit: %1.").arg(unfit));
}

Result<> add(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    if (call.has("--all") == !call.names("NAME").isEmpty())
        return invalid(tr("Name the standard models, or give --all."));
    TRY_SET(const Added added,
            addTemplates(call.workspace, system.id, call.names("NAME"), !call.has("--no-schedule"), call.cancel));
    QJsonArray records;
    for (const Extraction& each : added.tables)
        records << QJsonObject{{"name", each.table.name},
                               {"entity", each.model.entity.name},
                               {"columns", static_cast<int>(each.table.columns.size())}};
    call.out.records(records, {"name", "entity", "columns"});
    return added.problems.isEmpty() ? Result<>() : fail(added.problems.join(u' '));
}

} // namespace

Commands libraryCommands()
{
    return {
        {"library list", tr("List the standard models for a system; makes no request"), {{"SYSTEM"}}, list},
        {"library check",
         tr("Check standard models against the system's metadata"),
         {{"SYSTEM"}, {"[NAME...]"}},
         check},
        {"library add",
         tr("Add tables for standard models, with their schedules"),
         {{"SYSTEM"}, {"[NAME...]"}, {"--all", {}, tr("Each that fits")}, {"--no-schedule", {}, tr("Only the tables")}},
         add}};
}

} // namespace decant::cli
