// SPDX-License-Identifier: MIT
#include "core/workspace/Sql.h"

#include "core/extract/LiveTable.h"
#include "core/store/Copy.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Subjects.h"

namespace decant {
namespace {

/// A view that cannot be read, or whose name a table has taken, is left out.
Result<std::vector<ViewPlan>> viewsFor(const Workspace& workspace, const std::function<bool(const QString&)>& isWanted)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<View> views, catalog.all<View>());
    std::vector<ViewPlan> plans;
    for (const View& view : views)
        if (isWanted(view.name) && !catalog.get<Table>(view.name))
            if (Result<ViewPlan> plan = planView(workspace, view, {}))
                plans.push_back(std::move(*plan));
    return plans;
}

} // namespace

Result<bool> runSql(const Workspace& workspace, const ConsoleRequest& request, RowSink& sink, const Cancel& cancel)
{
    TRY_SET(const std::vector<Listed> models, workspace.list<Model>());
    std::vector<VirtualTableOffer> offers;
    for (const Listed& listed : models) {
        const auto open = [&]() -> Result<std::unique_ptr<VirtualTable>> {
            TRY_SET(const Model model, workspace.get<Model>(listed.id));
            return liveTableOf(model.entity, [&] { return openForBrowsing(workspace, listed.parentId, cancel); });
        };
        offers.push_back({liveName(listed.name), open});
    }
    const auto isNamed = [&](const QString& name) {
        return request.sql.contains(name.section(u'"', 0, 0), Qt::CaseInsensitive);
    };
    TRY_SET(const std::vector<ViewPlan> views, viewsFor(workspace, isNamed));
    ConsoleRequest withViews = request;
    for (const ViewPlan& view : views)
        withViews.views.insert(view.shape.name, view.sql());
    return runReadOnly(workspace.paths().copy(), withViews, offers, sink, cancel);
}

Result<QHash<QString, QStringList>> sqlNames(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Model> models, catalog.all<Model>());
    QHash<QString, QStringList> names;
    for (const Model& model : models)
        names.insert(liveName(model.name), model.entity.ownFields());
    TRY_SET(const std::vector<ViewPlan> views, viewsFor(workspace, [](const QString&) { return true; }));
    for (const ViewPlan& view : views)
        names.insert(view.shape.name, namesIn(view.shape.columns));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(sqlite::Statement tables,
            copy.database().prepare(
                u"SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB '_decant*'"_s));
    TRY(tables.forEach([&](const sqlite::Statement& row) {
        const QString name = toQString(row.text(0));
        names.insert(name, copy.database().columnsOf(name).value_or(QStringList())); // A user's view may be broken.
    }));
    return names;
}

Result<std::shared_ptr<const LiveRows>> lookUp(const Workspace& workspace, Id modelId, LiveRequest request,
                                               const Cancel& cancel)
{
    TRY_SET(const Model model, workspace.get<Model>(modelId));
    request.provesEnd = true;
    TRY_SET(const auto rows, readLive(workspace, model.systemId, model.entity.locator, request, cancel));
    if (rows->gaveUp)
        return invalid(tr("The source cannot take this filter, and Decant has stopped looking after a million rows."),
                       tr("Add a condition that it can take."));
    return rows;
}

} // namespace decant
