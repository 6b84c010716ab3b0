// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/WarehouseLink.h"
#include "core/workspace/Workspace.h"

namespace decant {

/// Makes no request. A typed password goes to the keychain.
Result<Warehouse> saveWarehouse(const Workspace& workspace, Warehouse warehouse, const std::optional<QString>& password,
                                const Cancel& cancel);
Result<> removeWarehouse(const Workspace& workspace, Id warehouseId, Approval approval, const Cancel& cancel);
/// The dialect that a connection string's driver suggests.
std::optional<SqlDialect> dialectOfDriver(const QString& connectionString);

/// The warehouse need not be saved.
Result<std::unique_ptr<WarehouseLink>> connectTo(const Workspace& workspace, const Warehouse& warehouse,
                                                 const std::optional<QString>& password, const Cancel& cancel);
Result<QString> testWarehouse(const Workspace& workspace, const Warehouse& warehouse,
                              const std::optional<QString>& password, const Cancel& cancel);

} // namespace decant
