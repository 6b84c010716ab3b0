// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// For a RunQueue.
Result<RunOrder> orderRun(const Workspace& workspace, Id tableId, const RunOptions& options = {});

/// The tables for "run all": every one, but for those that rest after a recent run.
Result<std::vector<Listed>> tablesDue(const Workspace& workspace);

/// Newest first.
Result<std::vector<Run>> history(const Workspace& workspace, const RunFilter& filter = {});

/// In whichever process it runs. It ends within a moment.
Result<> cancelRun(const Workspace& workspace, Id runId);

Result<Run> runById(const Workspace& workspace, Id runId);
Result<std::vector<LogLine>> runLog(const Workspace& workspace, Id runId);

/// Changes whenever any process changes a definition or a run, or dies during a run.
Result<Revision> revisionOf(const Workspace& workspace);

} // namespace decant
