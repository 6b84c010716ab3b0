// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

namespace decant {

QString displayViewName(const QString& table);

/// Whether the display view shows the column otherwise than it is stored.
bool hasLabels(const Applied& applied, const Column& column);
/// SQL for what it shows, where the table goes by the name `t`.
QString labelOf(const Table& table, const Column& column);

/// Makes `<table>_display` true for each of these tables that comes from a ServiceNow instance, and drops all others
/// that Decant made. A view shows choices by their labels, and references by the display value of the referenced row
/// where the copy has it. Call it within the transaction that changed a table.
Result<> updateDisplayViews(sqlite::Database& database, const std::vector<Applied>& tables);

} // namespace decant
