// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

namespace decant {

QString displayViewName(const QString& table);

/// Makes `<table>_display` true for each of these tables that comes from a ServiceNow instance, and drops all others
/// that Decant made. A view shows choices by their labels, and references by the display value of the referenced row
/// where the copy has it. Call it within the transaction that changed a table.
Result<> updateDisplayViews(sqlite::Database& database, const std::vector<Applied>& tables);

} // namespace decant
