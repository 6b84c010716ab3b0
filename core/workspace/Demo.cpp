// SPDX-License-Identifier: MIT
#include "core/workspace/Demo.h"

#include "core/sources/Sources.h"
#include "core/workspace/Marts.h"
#include "core/workspace/Systems.h"
#include "core/workspace/Tables.h"

namespace decant {
namespace {

Result<System> sampleSystem(const Workspace& workspace, const QString& kind, const QString& name, const Cancel& cancel)
{
    TRY_SET(const std::vector<Listed> systems, workspace.list<System>());
    for (const Listed& listed : systems)
        if (Result<System> system = workspace.get<System>(listed.id);
            system && system->isSample && system->kind == kind)
            return system;
    System system = newSystem(kind);
    system.name = freeName(name, namesIn(systems));
    system.url = "http://127.0.0.1/";
    system.isSample = true;
    return saveSystem(workspace, system, {}, Approval::Ask, cancel);
}

Result<Id> setUp(const Workspace& workspace, const QString& kind, const QString& name, QStringList entities,
                 const Cancel& cancel)
{
    TRY_SET(const System system, sampleSystem(workspace, kind, name, cancel));
    TRY_SET(const QStringList held, extractedEntities(workspace, system.id));
    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    entities.removeIf([&](const QString& entity) { return held.contains(entity); });
    const OptionsFor freelyNamed = [&](const Entity& entity) {
        return TableOptions{freeName(entity.baseName, namesIn(tables))};
    };
    if (!entities.isEmpty())
        TRY(addTables(workspace, system.id, entities, freelyNamed, cancel));
    return system.id;
}

/// One whose name is taken, or whose tables have other names here, is left out.
void addMarts(const Workspace& workspace, const Cancel& cancel)
{
    const std::vector<Mart> marts{
        {0, "SpendByVendor",
         "SELECT v.Vendor, v.VendorName, o.Currency, count(*) AS Orders, round(sum(o.NetAmount), 2) AS Spend\nFROM "
         "PurchaseOrders o JOIN Vendors v USING (Vendor)\nGROUP BY 1, 2, 3\nORDER BY Spend DESC",
         true},
        {0, "IncidentsByGroup",
         "SELECT assignment_group, count(*) AS incidents, sum(active) AS active\nFROM incident_display\nGROUP BY "
         "1\nORDER BY incidents DESC"}};
    for (const Mart& mart : marts)
        std::ignore = saveMart(workspace, mart, cancel);
}

} // namespace

Result<std::vector<Id>> setUpSample(const Workspace& workspace, const Cancel& cancel)
{
    TRY_SET(const Id erp, setUp(workspace, "odata", "Sample ERP",
                                {"MASTER_DATA_SRV/Vendors", "MASTER_DATA_SRV/CostCenters", "PURCHASING/PurchaseOrders",
                                 "PURCHASING/PurchaseOrderItems"},
                                cancel));
    TRY_SET(const Id instance, setUp(workspace, "servicenow", "Sample ServiceNow",
                                     {"incident", "sys_user", "sys_user_group", "cmdb_ci"}, cancel));
    TRY_SET(const std::vector<TableStatus> tables, listTables(workspace));
    std::vector<Id> tableIds;
    for (const TableStatus& table : tables)
        if (table.system.id == erp || table.system.id == instance)
            tableIds.push_back(table.id);
    addMarts(workspace, cancel);
    return tableIds;
}

} // namespace decant
