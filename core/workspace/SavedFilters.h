// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Subjects.h"

namespace decant {

/// By name, with today's names for the columns in their queries.
Result<std::vector<SavedFilter>> savedFilters(const Workspace& workspace, Subject subject);
Result<SavedFilter> savedFilter(const Workspace& workspace, Subject subject, const QString& name);

/// In place of one of that name.
Result<> saveFilter(const Workspace& workspace, Subject subject, const QString& name, const QString& query,
                    const QString& search);
Result<> removeFilter(const Workspace& workspace, Subject subject, const QString& name);

} // namespace decant
