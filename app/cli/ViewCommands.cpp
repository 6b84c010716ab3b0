// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Views.h"

namespace decant::cli {
namespace {

Result<QJsonObject> jsonOf(const Call& call, const View& view)
{
    TRY_SET(const QString base, nameOf(call.workspace, view.base));
    TRY_SET(const std::vector<OfferedColumn> offered, offeredColumns(call.workspace, view));
    QJsonArray relations;
    for (const Relation& relation : view.relations) {
        TRY_SET(const QString leadsTo, describeRelation(call.workspace, view, relation));
        relations << QJsonObject{{"relation", relation.name}, {"to", leadsTo}};
    }
    QJsonArray columns;
    for (const ViewColumn& column : view.columns)
        columns << QJsonObject{
            {"name", column.name}, {"from", pathOf(column, offered)}, {"description", column.description}};
    return QJsonObject{{"name", view.name},
                       {"description", view.description},
                       {"base", base},
                       {"relations", relations},
                       {"columns", columns}};
}

/// Runs the edit on the view, and saves it.
Result<> saveEdited(const Call& call, Result<View> view, const std::function<Result<>(View&)>& edit)
{
    TRY(view);
    TRY(edit(*view));
    TRY_SET(const View saved, saveView(call.workspace, *view, call.cancel));
    TRY_SET(const QJsonObject json, jsonOf(call, saved));
    QString text = tr("Saved the view %1.").arg(saved.name);
    if (call.has("RELATION") && !call.has("--remove"))
        text += u' ' + tr("It leads to %1.").arg(json["relations"].toArray().last()[u"to"].toString());
    call.out.result(text, json);
    return {};
}

Result<View> namedView(const Call& call)
{
    return call.workspace.get<View>(call.text("VIEW"));
}

Result<> add(const Call& call)
{
    TRY_SET(const Subject base, subjectNamed(call.workspace, call.text("BASE")));
    return saveEdited(call, draftView(call.workspace, base), [&](View& view) -> Result<> {
        view.name = call.text("NAME");
        view.description = call.text("--description");
        if (call.has("--fields"))
            view.columns.clear();
        for (const QString& path : call.names("--fields"))
            TRY(addViewColumn(call.workspace, view, path));
        return {};
    });
}

Result<> edit(const Call& call)
{
    return saveEdited(call, namedView(call), [&](View& view) {
        view.name = call.has("--name") ? call.text("--name") : view.name;
        view.description = call.has("--description") ? call.text("--description") : view.description;
        return Result<>();
    });
}

Result<> relate(const Call& call)
{
    return saveEdited(call, namedView(call), [&](View& view) -> Result<> {
        if (call.has("--remove"))
            return removeRelation(view, call.text("RELATION"));
        TRY_SET(const Subject target,
                subjectNamed(call.workspace, call.has("--to") ? call.text("--to") : call.text("RELATION")));
        return addRelation(call.workspace, view, call.text("RELATION"), target, call.names("--by"));
    });
}

Result<> column(const Call& call)
{
    return saveEdited(call, namedView(call), [&](View& view) -> Result<> {
        const QString name = call.text("COLUMN").trimmed();
        if (call.has("--remove"))
            return removeViewColumn(view, name);
        const ViewColumn before = findNamed(view.columns, name) ? *findNamed(view.columns, name) : ViewColumn();
        if (call.has("--from") || before.name.isEmpty())
            TRY(addViewColumn(call.workspace, view, call.has("--from") ? call.text("--from") : name, name));
        ViewColumn* edited = findNamed(view.columns, name);
        if (!edited)
            return invalid(tr("A name is needed."));
        edited->description = call.has("--description") ? call.text("--description") : before.description;
        edited->name = call.has("--name") ? call.text("--name") : edited->name;
        return {};
    });
}

Result<> list(const Call& call)
{
    TRY_SET(const Catalog catalog, call.workspace.catalog());
    TRY_SET(const std::vector<View> views, catalog.all<View>());
    QJsonArray records;
    for (const View& view : views) {
        TRY_SET(const QString base, nameOf(call.workspace, view.base));
        records << QJsonObject{{"name", view.name}, {"base", base}, {"description", view.description}};
    }
    call.out.records(records, {"name", "base", "description"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const View view, namedView(call));
    TRY_SET(const QJsonObject json, jsonOf(call, view));
    call.out.result(
        (tr("%1 is a view over %2.").arg(view.name, json["base"].toString()) + u' ' + view.description).trimmed(),
        json);
    if (!call.out.isJson() && !view.relations.empty())
        call.out.records(json["relations"].toArray(), {"relation", "to"});
    if (!call.out.isJson())
        call.out.records(json["columns"].toArray(), {"name", "from", "description"});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const View view, namedView(call));
    TRY(call.approved([&](Approval approval) { return removeView(call.workspace, view.id, approval, call.cancel); }));
    call.out.result(tr("Removed the view %1.").arg(view.name), QJsonObject{{"removed", view.name}});
    return {};
}

} // namespace

Commands viewCommands()
{
    const Parameter description{"--description", "TEXT", tr("What it means")};
    const Parameter name{"--name", "NAME", tr("A new name")};
    const Parameter removal{"--remove", {}, tr("Take it out of the view")};
    return {{"view add",
             tr("Add a semantic view, with the base's columns under their labels"),
             {{"NAME"},
              {"BASE", {}, tr("A table, or live_MODEL")},
              {"--fields", "A,B", tr("Only these columns")},
              description},
             add},
            {"view edit", tr("Change a view's name or description"), {{"VIEW"}, name, description}, edit},
            {"view relate",
             tr("Let a view show columns of the row that each of its rows refers to"),
             {{"VIEW"},
              {"RELATION"},
              {"--to", "TABLE", tr("A table, or live_MODEL; RELATION by default")},
              {"--by", "A,B", tr("The base's columns that hold its key, where Decant cannot tell")},
              removal},
             relate},
            {"view column",
             tr("Add or change a column of a view"),
             {{"VIEW"},
              {"COLUMN"},
              {"--from", "COLUMN", tr("Of the base, or RELATION.COLUMN")},
              name,
              description,
              removal},
             column},
            {"view list", tr("List the views"), {}, list},
            {"view show", tr("Show a view's relations and columns"), {{"VIEW"}}, show},
            {"view remove", tr("Remove a view"), {{"VIEW"}, yesFlag()}, remove}};
}

} // namespace decant::cli
