// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Library.h"
#include "core/workspace/Pace.h"
#include "core/workspace/Tables.h"

namespace decant {

/// Hourly for transactions whose changes can be read alone, and nightly for the rest.
Pace paceOf(const Template& standard);

/// A template, checked against what its system has now.
struct Fitting {
    Template standard;
    Result<Extraction> draft;
    QStringList dropped; ///< Fields that this release lacks.

    QString text() const;
};

/// All of the system's, where none is named.
Result<std::vector<Fitting>> checkTemplates(const Workspace& workspace, Id systemId, const QStringList& names,
                                            const Cancel& cancel);

/// A table for each that fits and has none yet, under a free name. With `schedules`, they join a nightly or an hourly
/// schedule.
Result<Added> addTemplates(const Workspace& workspace, Id systemId, const QStringList& names, bool schedules,
                           const Cancel& cancel);

} // namespace decant
