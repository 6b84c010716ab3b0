// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Console.h"
#include "core/workspace/Browse.h"

/// Asking the copy and the sources together.
namespace decant {

/// Runs a read-only statement on the copy, in which each model is the table `live_<name>`. Gives whether there are rows
/// past the limit.
Result<bool> runSql(const Workspace& workspace, const ConsoleRequest& request, RowSink& sink, const Cancel& cancel);
/// The columns of each table, view and live model, by its name.
Result<QHash<QString, QStringList>> sqlNames(const Workspace& workspace);

/// A model's first matching rows, now. Fails when it cannot tell whether there are as many.
Result<std::shared_ptr<const LiveRows>> lookUp(const Workspace& workspace, Id modelId, LiveRequest request,
                                               const Cancel& cancel);

} // namespace decant
