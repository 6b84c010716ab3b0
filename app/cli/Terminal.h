// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

namespace decant::cli {

bool isInteractive();
bool showsProgress();

/// Prompts on standard error, and reads a line from standard input.
QString ask(const QString& prompt);
/// The same, without echo.
Result<QString> askSecret(const QString& prompt);

/// The first Ctrl+C or SIGTERM requests this; a second ends the program at once.
const Cancel& interruption();

} // namespace decant::cli
