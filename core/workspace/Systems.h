// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// Adds or changes a system, with no request. Typed secrets go to the keychain. A new address or client needs
/// approval when tables hold rows from the old one.
Result<System> saveSystem(const Workspace& workspace, System system, const Secrets& typed, Approval approval,
                          const Cancel& cancel);

/// Logs on once, also with a logon that was refused before, and says what it found. The system need not be saved.
Result<QString> testSystem(const Workspace& workspace, const System& system, const Secrets& typed,
                           const Cancel& cancel);

/// Tests a new secret, and keeps it only when it works: in the system's secret file if it has one, else the keychain.
Result<QString> replaceSecret(const Workspace& workspace, const System& system, const Secrets& typed,
                              const Cancel& cancel);

} // namespace decant
