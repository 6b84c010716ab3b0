// SPDX-License-Identifier: MIT
#include "core/workspace/Removal.h"

#include "core/workspace/Dependents.h"
#include "core/workspace/Schedules.h"
#include "core/workspace/Tables.h"
#include "core/workspace/Views.h"

#include <QDir>

namespace decant {
namespace {

QString describeLoss(const std::vector<TableStatus>& tables)
{
    if (tables.empty())
        return tr("No table depends on it.");
    qint64 rows = 0;
    for (const TableStatus& table : tables)
        rows += table.freshness.rows;
    return tr("The stored rows (%1), the raw landing and the history of %2 go too. The source is not touched.")
        .arg(formatCount(rows), abridged(namesIn(tables)));
}

template <class T>
Result<> remove(const Workspace& workspace, Id id, const QString& question, Id (*ownerOf)(const TableStatus&),
                Approval approval, const Cancel& cancel)
{
    TRY_SET(const T definition, workspace.get<T>(id));
    TRY_SET(std::vector<TableStatus> tables, listTables(workspace));
    std::erase_if(tables, [&](const TableStatus& table) { return ownerOf(table) != id; });
    QSet<Id> tableIds;
    for (const TableStatus& table : tables)
        tableIds << table.id;
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(checkRemovable(catalog, tableIds));
    TRY_SET(const std::vector<Listed> models, catalog.list<Model>());
    TRY(checkNoViewReads(catalog, [&](Subject read) {
        const auto model = std::ranges::find(models, read.id, &Listed::id);
        if (read.kind == Subject::Kind::Table)
            return tableIds.contains(read.id);
        return model != models.end() && ownerOf({.model = *model, .system = {model->parentId}}) == id;
    }));
    if (approval == Approval::Ask) {
        TRY_SET(const QString aboutSchedules, detachFromSchedules(catalog, tableIds, {}, true));
        return fail(Error::Kind::NeedsApproval,
                    question.arg(definition.name) + u' ' + describeLoss(tables) + aboutSchedules);
    }

    std::vector<FileLock> locks;
    for (const TableStatus& table : tables) {
        TRY_SET(locks.emplace_back(), lockTable(workspace, table.id, table.name));
    }
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    for (const TableStatus& table : tables) {
        TRY(copy.drop(table.id));
        QDir(workspace.paths().landing(table.id)).removeRecursively();
    }
    return catalog.transact([&]() -> Result<> {
        TRY(detachFromSchedules(catalog, tableIds, {}, false));
        return catalog.remove<T>(id);
    });
}

} // namespace

Result<> removeSystem(const Workspace& workspace, Id systemId, Approval approval, const Cancel& cancel)
{
    TRY_SET(const System system, workspace.get<System>(systemId));
    TRY(remove<System>(
        workspace, systemId, tr("This removes the system %1 with its models and tables."),
        [](const TableStatus& table) { return table.system.id; }, approval, cancel));
    forgetSecrets(system, {}, workspace.paths().root, *workspace.services().keychain, cancel);
    return {};
}

Result<> removeModel(const Workspace& workspace, Id modelId, Approval approval, const Cancel& cancel)
{
    return remove<Model>(
        workspace, modelId, tr("This removes the model %1 with its tables."),
        [](const TableStatus& table) { return table.model.id; }, approval, cancel);
}

Result<> removeTable(const Workspace& workspace, Id tableId, Approval approval, const Cancel& cancel)
{
    return remove<Table>(
        workspace, tableId, tr("This removes the table %1; its model stays."),
        [](const TableStatus& table) { return table.id; }, approval, cancel);
}

Result<> removeSchedule(const Workspace& workspace, Id scheduleId, Approval approval, const Cancel&)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Schedule schedule, catalog.get<Schedule>(scheduleId));
    return catalog.transact([&]() -> Result<> {
        TRY_SET(const QString aboutOthers, detachFromSchedules(catalog, {}, {scheduleId}, approval == Approval::Ask));
        if (approval == Approval::Ask)
            return fail(Error::Kind::NeedsApproval,
                        tr("This removes the schedule %1. Its tables and their runs stay.").arg(schedule.name) +
                            aboutOthers);
        return {};
    });
}

} // namespace decant
