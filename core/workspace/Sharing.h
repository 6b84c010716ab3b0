// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/Publish.h"
#include "core/workspace/Workspace.h"

// What leaves the workspace: rows for a role, exports and publishes.
namespace decant {

struct SharedName {
    QString name;
    Shared what;
};
/// The tables, their display views where they have labels, and the marts.
Result<std::vector<SharedName>> listShared(const Workspace& workspace);
Result<Shared> sharedNamed(const Workspace& workspace, const QString& name);

/// Nothing for the id 0, which is the owner.
Result<std::optional<Role>> roleWithId(const Workspace& workspace, Id roleId);
/// The role need not be saved.
Result<std::unique_ptr<SharedRows>> openShared(const Workspace& workspace, Shared what, const std::optional<Role>& role,
                                               const Cancel& cancel);
Result<RowSet> previewShared(const Workspace& workspace, Shared what, const std::optional<Role>& role,
                             const QString& query, const Cancel& cancel);
Result<QString> ddlFor(const Workspace& workspace, Shared what, Id roleId, SqlDialect dialect, const QString& schema,
                       const Cancel& cancel);

struct Sending {
    RowRequest request; ///< For an export, beside the delivery's query.
    char separator = ',';
    RowsDone progress;
};
struct Sent {
    QString text;
    QJsonObject facts;
};
/// Exports or publishes now, and logs that.
Result<Sent> deliver(const Workspace& workspace, const Delivery& delivery, const Sending& sending,
                     const Cancel& cancel);
/// The same for whatever the grid shows, with no role.
Result<Sent> exportSubject(const Workspace& workspace, Subject subject, const QString& path, const Sending& sending,
                           const Cancel& cancel);

/// Has it follow each run that feeds it, in place of one to the same place.
Result<Delivery> saveDelivery(const Workspace& workspace, Delivery delivery, const Cancel& cancel);
Result<> removeDelivery(const Workspace& workspace, Id deliveryId);
Result<> removeDeliveries(const Catalog& catalog, const std::function<bool(const Delivery&)>& isRemoved);

/// After a run of the table: refreshes marts, and then makes the saved deliveries. Logs what fails, and gives that.
QStringList followRun(const Workspace& workspace, Id tableId, const Cancel& cancel);

} // namespace decant
