// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

/// The agent as a systemd user service, one for each workspace.
namespace decant {

struct AgentService {
    QString name; ///< Of the unit.
    QString file;

    static AgentService of(const QString& workspaceFolder);

    bool isInstalled() const;
    /// Also starts it, and has it start with each logon.
    Result<> install(const QString& program, const QString& workspaceFolder) const;
    Result<> uninstall() const;
};

/// A warning for each secret of the system that a service may not reach.
QStringList secretWarnings(const System& system);

} // namespace decant
