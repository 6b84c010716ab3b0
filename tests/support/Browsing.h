// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Subjects.h"
#include "tests/support/Harness.h"

namespace decant::test {

Rows linesOf(const RowSet& rows);
/// Of a table, a view or `live_MODEL`.
Rows rowsOf(const Workspace& workspace, const QString& name, const RowRequest& request = {});

} // namespace decant::test
