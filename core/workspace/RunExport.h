// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// A run as the command line and exports give it.
QJsonObject recordOf(const Run& run);

/// Writes the matching runs as CSV, whole or not at all. Gives their number.
Result<qint64> exportRuns(const Workspace& workspace, const RunFilter& filter, const QString& path,
                          const Cancel& cancel);

} // namespace decant
