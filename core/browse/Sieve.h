// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/Browsable.h"

namespace decant {

/// Reads `all` from its start, and applies the criteria to its rows itself. Those pages may be of any size, and have
/// the columns that columnsToSift names.
std::unique_ptr<Pager> sifted(std::unique_ptr<Pager> all, const Criteria& criteria, qint64 pageRows);

/// The columns that sifting by the criteria takes, beginning with their own.
QStringList columnsToSift(const Criteria& criteria, const std::vector<Column>& columns);

} // namespace decant
