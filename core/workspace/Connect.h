// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/workspace/Workspace.h"

namespace decant {

/// Reads the secrets that were not typed and, for a sample system, starts its server for as long as the connection
/// lasts. It must end on the thread that made it.
Result<Connection> connectionTo(const Workspace& workspace, const System& system, const Cancel& cancel,
                                const Secrets& typed = {});

/// A source that shares the metadata that browsing has already fetched.
Result<std::unique_ptr<Source>> openForBrowsing(const Workspace& workspace, Id systemId, const Cancel& cancel);

/// A heartbeat. False when the system has no model, and so nothing to ask for.
Result<bool> pingSystem(const Workspace& workspace, Id systemId, const Cancel& cancel);

} // namespace decant
