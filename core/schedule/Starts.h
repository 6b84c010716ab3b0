// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Schedule.h"

/// The calendar of schedules. Each start is worked out from its date and zone, never by adding a day's seconds.
namespace decant {

/// The first start later than `after`, for a timing that was saved at `since`. Invalid when there is none.
QDateTime nextStart(const Timing& timing, const QDateTime& since, const QDateTime& after);
std::vector<QDateTime> nextStarts(const Timing& timing, const QDateTime& since, QDateTime after, int count);

/// The longest usual time between two starts; 0 for a timing that does not repeat by the clock.
qint64 intervalSeconds(const Timing& timing);

/// Like "Every Monday at 02:00:00 (Europe/Berlin)". `afterName` is that of the job that it follows.
QString inWords(const Timing& timing, const QString& afterName);

} // namespace decant
