// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Text.h"

namespace decant {

/// The statements that bring catalog.db from this format version to the latest. An empty file has version 0.
QStringList catalogUpgradeFrom(int version);

} // namespace decant
