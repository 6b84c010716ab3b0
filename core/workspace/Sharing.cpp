// SPDX-License-Identifier: MIT
#include "core/workspace/Sharing.h"

#include "core/share/Marts.h"
#include "core/store/DisplayViews.h"
#include "core/store/History.h"
#include "core/workspace/Subjects.h"
#include "core/workspace/Warehouses.h"

#include <QDir>

namespace decant {

namespace {

using Kind = Shared::Kind;

Result<> checkPlace(const Workspace& workspace, const QString& path)
{
    const QString folder = QFileInfo(path).absoluteDir().canonicalPath() + u'/';
    if (folder.startsWith(QDir(workspace.paths().root).canonicalPath() + u'/'))
        return invalid(tr("An export cannot go into the workspace's own folder."));
    return checkFormatOf(path);
}

Result<Sent> logged(const Workspace& workspace, Event::Kind kind, const QString& subject,
                    const std::optional<Role>& role, Sent sent)
{
    if (role)
        sent.text += u' ' + tr("The role was %1.").arg(role->name);
    sent.facts["table"] = subject;
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.record({kind, subject, sent.text, workspace.services().clock->now()}));
    return sent;
}

Result<Sent> exportRows(const Workspace& workspace, const ExportFile& file, const RowSource& rows,
                        const std::optional<Role>& role, const Sending& sending)
{
    TRY(checkPlace(workspace, file.path));
    TRY_SET(const qint64 count, writeFile(file, rows, sending.progress));
    const QString path = QFileInfo(file.path).absoluteFilePath();
    return logged(workspace, Event::Kind::Exported, file.name, role,
                  {tr("Rows exported to %1: %2.").arg(path, formatCount(count)), {{"file", path}, {"rows", count}}});
}

Result<Sent> publishRows(const Workspace& workspace, SharedRows& rows, Id warehouseId, const std::optional<Role>& role,
                         const Sending& sending, const Cancel& cancel)
{
    TRY_SET(const Warehouse warehouse, workspace.get<Warehouse>(warehouseId));
    TRY_SET(const auto link, connectTo(workspace, warehouse, {}, cancel));
    TRY_SET(const Published done, publish(rows, *link,
                                          {warehouse, role, workspace.paths().root + "/published",
                                           workspace.services().clock->now(), sending.progress}));
    const QString text =
        tr("%1 in %2 has %3 rows. Sent: %4. Deleted: %5.")
            .arg(done.table, warehouse.name, formatCount(done.rows), formatCount(done.sent), formatCount(done.deleted));
    return logged(workspace, Event::Kind::Published, rows.name(), role,
                  {text,
                   {{"target", done.table},
                    {"mode", done.isFull ? u"full"_s : u"delta"_s},
                    {"rows", done.rows},
                    {"sent", done.sent},
                    {"deleted", done.deleted}}});
}

bool isFed(Copy& copy, const Workspace& workspace, const Delivery& delivery, const QSet<QString>& changed)
{
    const auto all = listShared(workspace).value_or(std::vector<SharedName>());
    const auto own = std::ranges::find(all, delivery.what, &SharedName::what);
    return own != all.end() &&
           tablesReadBy(copy.database(), sqlite::quoted(own->name)).value_or(changed).intersects(changed);
}

} // namespace

Result<std::vector<SharedName>> listShared(const Workspace& workspace)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    TRY_SET(const std::vector<Listed> marts, catalog.list<Mart>());
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    std::vector<SharedName> all;
    for (const Listed& table : tables) {
        all.push_back({table.name, {Kind::Table, table.id}});
        if (!copy.database().columnsOf(displayViewName(table.name)).value_or(QStringList()).isEmpty() &&
            !findNamed(tables, displayViewName(table.name)))
            all.push_back({displayViewName(table.name), {Kind::Display, table.id}});
    }
    for (const Listed& mart : marts)
        all.push_back({mart.name, {Kind::Mart, mart.id}});
    return all;
}

Result<Shared> sharedNamed(const Workspace& workspace, const QString& name)
{
    TRY_SET(const std::vector<SharedName> all, listShared(workspace));
    if (const SharedName* found = findNamed(all, name.trimmed()))
        return found->what;
    return invalid(tr("There is no table or mart named %1.").arg(name), suggestName(name, namesIn(all)));
}

Result<std::optional<Role>> roleWithId(const Workspace& workspace, Id roleId)
{
    if (roleId == 0)
        return std::nullopt;
    return workspace.get<Role>(roleId);
}

Result<std::unique_ptr<SharedRows>> openShared(const Workspace& workspace, Shared what, const std::optional<Role>& role,
                                               const Cancel& cancel)
{
    SharedRows::Setup setup{
        .copyPath = workspace.paths().copy(), .keyFile = workspace.paths().root + "/mask.key", .role = role};
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(setup.marts, catalog.all<Mart>());
    TRY_SET(setup.calendar, workspace.calendar());
    return SharedRows::open(setup, what, cancel);
}

Result<RowSet> previewShared(const Workspace& workspace, Shared what, const std::optional<Role>& role,
                             const QString& query, const Cancel& cancel)
{
    TRY_SET(const auto rows, openShared(workspace, what, role, cancel));
    RowSet first;
    TRY(rows->read({.query = query, .limit = 100}, first));
    return first;
}

Result<QString> ddlFor(const Workspace& workspace, Shared what, Id roleId, SqlDialect dialect, const QString& schema,
                       const Cancel& cancel)
{
    TRY_SET(const std::optional<Role> role, roleWithId(workspace, roleId));
    TRY_SET(const auto rows, openShared(workspace, what, role, cancel));
    TRY_SET(const QString checked, checkedName(schema));
    TRY_SET(const QStringList statements, ddlOf(*rows, dialect, role ? checked + u'_' + role->name : checked));
    return statements.join(";\n") + u';';
}

Result<Sent> deliver(const Workspace& workspace, const Delivery& delivery, const Sending& sending, const Cancel& cancel)
{
    TRY_SET(const std::optional<Role> role, roleWithId(workspace, delivery.roleId));
    TRY_SET(const auto rows, openShared(workspace, delivery.what, role, cancel));
    if (delivery.warehouseId != 0)
        return publishRows(workspace, *rows, delivery.warehouseId, role, sending, cancel);
    RowRequest request = sending.request;
    request.query = delivery.query;
    const QDate today = workspace.services().clock->now().toLocalTime().date();
    const QString path = delivery.keptDays ? snapshotPath(delivery.path, rows->name(), today) : delivery.path;
    if (delivery.keptDays && checkFormatOf(path))
        QDir().mkpath(QFileInfo(path).path());
    TRY_SET(Sent sent, exportRows(
                           workspace, {path, rows->name(), sending.separator},
                           [&](RowSink& sink) { return rows->read(request, sink); }, role, sending));
    if (delivery.keptDays > 0)
        removeSnapshotsBefore(delivery.path, rows->name(), today.addDays(1 - *delivery.keptDays));
    return sent;
}

Result<Sent> exportSubject(const Workspace& workspace, Subject subject, const QString& path, const Sending& sending,
                           const Cancel& cancel)
{
    TRY_SET(const QString name, nameOf(workspace, subject));
    return exportRows(
        workspace, {path, name, sending.separator},
        [&](RowSink& sink) { return readRows(workspace, subject, sending.request, sink, cancel); }, {}, sending);
}

Result<Delivery> saveDelivery(const Workspace& workspace, Delivery delivery, const Cancel& cancel)
{
    TRY_SET(const std::optional<Role> role, roleWithId(workspace, delivery.roleId));
    TRY_SET(const auto rows, openShared(workspace, delivery.what, role, cancel));
    RowSet none;
    TRY(rows->read({.query = delivery.query, .limit = 0}, none));
    TRY_SET(const Warehouse warehouse,
            delivery.warehouseId == 0 ? Warehouse() : workspace.get<Warehouse>(delivery.warehouseId));
    if (delivery.warehouseId == 0) {
        TRY(checkPlace(workspace, delivery.keptDays ? delivery.path + "/data.parquet" : delivery.path));
        delivery.path = QFileInfo(delivery.path).absoluteFilePath();
    }
    delivery.name = tr("%1 to %2")
                        .arg(role ? tr("%1 as %2").arg(rows->name(), role->name) : rows->name(),
                             delivery.warehouseId == 0 ? delivery.path : warehouse.name);
    TRY_SET(const Catalog catalog, workspace.catalog());
    // Two to one file would take turns, and a role's readers could get the other's rows.
    TRY(removeDeliveries(catalog, [&](const Delivery& other) {
        return !other.path.isEmpty() && other.path == delivery.path && other.name != delivery.name &&
               (!delivery.keptDays || other.what == delivery.what);
    }));
    delivery.id = catalog.get<Delivery>(delivery.name).value_or(Delivery()).id;
    TRY(catalog.save(delivery));
    return delivery;
}

Result<> removeDelivery(const Workspace& workspace, Id deliveryId)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.get<Delivery>(deliveryId));
    return catalog.remove<Delivery>(deliveryId);
}

Result<> removeDeliveries(const Catalog& catalog, const std::function<bool(const Delivery&)>& isRemoved)
{
    TRY_SET(const std::vector<Delivery> all, catalog.all<Delivery>());
    for (const Delivery& each : all)
        if (isRemoved(each))
            TRY(catalog.remove<Delivery>(each.id));
    return {};
}

QStringList followRun(const Workspace& workspace, Id tableId, const Cancel& cancel)
{
    QStringList problems;
    const Result<> followed = [&]() -> Result<> {
        TRY_SET(const Catalog catalog, workspace.catalog());
        TRY_SET(const std::vector<Mart> marts, catalog.all<Mart>());
        TRY_SET(const std::vector<Delivery> deliveries, catalog.all<Delivery>());
        if (marts.empty() && deliveries.empty())
            return {};
        const auto report = [&](const QString& subject, const QString& text) {
            problems << text;
            std::ignore = catalog.record({Event::Kind::Failed, subject, text, workspace.services().clock->now()});
        };
        TRY_SET(const Table table, catalog.get<Table>(tableId));
        TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
        const Refreshed refreshed = refreshMarts(copy, marts, {table.name, historyName(table.name)});
        for (const auto& [mart, error] : refreshed.failures.asKeyValueRange())
            report(mart, tr("The mart %1 keeps its last rows. %2").arg(mart, error.text()));
        for (const Delivery& each : deliveries)
            if (const Result<Sent> sent =
                    isFed(copy, workspace, each, refreshed.changed) ? deliver(workspace, each, {}, cancel) : Sent();
                !sent)
                report(each.name, tr("%1 failed. %2").arg(each.name, sent.error().text()));
        return {};
    }();
    return followed ? problems : problems << followed.error().text();
}

} // namespace decant
