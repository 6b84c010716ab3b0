// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/workspace/Workspace.h"

// The edits change only the draft.
namespace decant {

/// The role's grant, with a rule for each column as it is named now, or else one that shows all and is not readable.
/// A column that is new since the grant is hidden.
Result<Grant> grantFor(const Workspace& workspace, const Role& role, Shared what);
/// In place of the role's own. One that neither grants nor restricts anything goes.
void setGrant(Role& role, const Grant& grant);
Result<> treatColumn(Grant& grant, const QString& column, Treatment treatment);

Result<Role> saveRole(const Workspace& workspace, Role role, const Cancel& cancel);
Result<> removeRole(const Workspace& workspace, Id roleId, Approval approval, const Cancel& cancel);

} // namespace decant
