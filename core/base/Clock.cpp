// SPDX-License-Identifier: MIT
#include "core/base/Clock.h"

#include <QDeadlineTimer>
#include <QThread>

namespace decant {

QDateTime Clock::now() const
{
    return QDateTime::currentDateTimeUtc();
}

Result<> Clock::wait(std::chrono::milliseconds duration, const Cancel& cancel)
{
    const QDeadlineTimer deadline(duration, Qt::PreciseTimer);
    while (!deadline.hasExpired() && !cancel.requested())
        QThread::msleep(std::clamp<qint64>(deadline.remainingTime(), 1, 50));
    return cancel.check();
}

} // namespace decant
