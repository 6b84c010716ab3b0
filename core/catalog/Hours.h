// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

/// A system's allowed hours, written like `22:00-06:00 Europe/Berlin`.
namespace decant {

/// As they are stored: with the machine's zone where none is named. Empty stays empty, for all hours.
Result<QString> checkedHours(const QString& hours);

/// Why unattended work must stay away from the system now; empty when it need not.
QString whyClosed(const System& system, const QDateTime& now);

/// The same, also for a system that is suspended.
QString whyHeld(const System& system, const Health& health, const QDateTime& now);

} // namespace decant
