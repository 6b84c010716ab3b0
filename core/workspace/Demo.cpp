// SPDX-License-Identifier: MIT
#include "core/workspace/Demo.h"

#include "core/workspace/Browse.h"
#include "core/workspace/Systems.h"
#include "core/workspace/Tables.h"

namespace decant {
namespace {

Result<System> sampleSystem(const Workspace& workspace, const Cancel& cancel)
{
    TRY_SET(const std::vector<Listed> systems, workspace.list<System>());
    for (const Listed& listed : systems)
        if (Result<System> system = workspace.get<System>(listed.id); system && system->isSample)
            return system;
    const System system{.name = freeName(u"Sample ERP"_s, namesIn(systems)),
                        .url = "http://127.0.0.1/",
                        .client = "100",
                        .isSample = true};
    return saveSystem(workspace, system, {}, Approval::Ask, cancel);
}

} // namespace

Result<std::vector<Id>> setUpSample(const Workspace& workspace, const Cancel& cancel)
{
    TRY_SET(const System system, sampleSystem(workspace, cancel));
    TRY_SET(const std::vector<TableStatus> existing, listTables(workspace));
    std::vector<Id> tableIds;
    QStringList present;
    for (const TableStatus& table : existing) {
        if (table.system.id != system.id)
            continue;
        TRY_SET(const Model model, workspace.get<Model>(table.model.id));
        present << model.entity.baseName;
        tableIds.push_back(table.id);
    }

    std::vector<Extraction> drafts;
    for (const QString& name : QStringList{"MASTER_DATA_SRV/Vendors", "MASTER_DATA_SRV/CostCenters",
                                           "PURCHASING/PurchaseOrders", "PURCHASING/PurchaseOrderItems"}) {
        if (present.contains(name.section(u'/', -1)))
            continue;
        TRY_SET(const Entity entity, describeEntity(workspace, system.id, name, cancel));
        TRY_SET(drafts.emplace_back(), draftTable(workspace, {.systemId = system.id, .entity = entity}));
    }
    TRY_SET(const std::vector<Extraction> created, createTables(workspace, std::move(drafts), cancel));
    for (const Extraction& extraction : created)
        tableIds.push_back(extraction.table.id);
    return tableIds;
}

} // namespace decant
