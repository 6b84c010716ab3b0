// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

Result<Settings> settingsOf(const Workspace& workspace);
Result<> saveSettings(const Workspace& workspace, Settings settings);

/// Sends a test event to this webhook.
Result<> testWebhook(const Workspace& workspace, const QString& url, const Cancel& cancel);

/// Like "monday", whatever the locale.
QString nameOfDay(int day);
/// Also takes the first three letters.
Result<int> dayNamed(const QString& name);

} // namespace decant
