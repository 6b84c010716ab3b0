// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QDateTime>
#include <QTimeZone>

namespace decant {

const QStringList& zoneNames();

/// By its IANA name in any letter case; the machine's zone for an empty name.
Result<QTimeZone> zoneNamed(const QString& name);

/// The instant at which the zone's clocks show this. A time that the spring change skips comes later by the length of
/// the gap, and one that autumn repeats is taken the first time.
QDateTime atLocalTime(QDate date, QTime time, const QTimeZone& zone);

/// In 24-hour time, like `2:00` or `14:30:15`.
Result<QTime> readTimeOfDay(const QString& text);

} // namespace decant
