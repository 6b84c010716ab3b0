// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

/// Removing a definition removes what depends on it, with the stored rows and the runs. Without approval these change
/// nothing, and fail with a NeedsApproval error that says what would go.
namespace decant {

Result<> removeSystem(const Workspace& workspace, Id systemId, Approval approval, const Cancel& cancel);
Result<> removeModel(const Workspace& workspace, Id modelId, Approval approval, const Cancel& cancel);
Result<> removeTable(const Workspace& workspace, Id tableId, Approval approval, const Cancel& cancel);

Result<> removeSchedule(const Workspace& workspace, Id scheduleId, Approval approval, const Cancel& cancel);

} // namespace decant
