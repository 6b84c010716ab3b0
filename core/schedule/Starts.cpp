// SPDX-License-Identifier: MIT
#include "core/schedule/Starts.h"

#include "core/base/Zones.h"

#include <QLocale>

namespace decant {
namespace {

using enum Timing::Frequency;

constexpr qint64 hour = 3600;
constexpr qint64 day = 24 * hour;

bool startsOn(const Timing& timing, QDate date)
{
    if (timing.frequency == Weekly)
        return date.dayOfWeek() == timing.weekday;
    return timing.frequency != Monthly || date.day() == std::min(timing.dayOfMonth, date.daysInMonth());
}

QDateTime nextByCalendar(const Timing& timing, const QTimeZone& zone, const QDateTime& after)
{
    // From the day before, whose start a gap at midnight may have moved into this one.
    for (QDate date = after.toTimeZone(zone).date().addDays(-1); date.isValid(); date = date.addDays(1))
        if (const QDateTime start = startsOn(timing, date) ? atLocalTime(date, timing.time, zone) : after;
            start > after)
            return start;
    return {};
}

QDateTime nextInSteps(const QDateTime& first, qint64 seconds, const QDateTime& after)
{
    return after < first ? first : first.addSecs((first.secsTo(after) / seconds + 1) * seconds);
}

} // namespace

QDateTime nextStart(const Timing& timing, const QDateTime& since, const QDateTime& after)
{
    if (timing.frequency == Every)
        return nextInSteps(QDateTime::fromSecsSinceEpoch(since.toSecsSinceEpoch() + timing.everySeconds, Qt::UTC),
                           timing.everySeconds, after);
    if (!timing.isTimed())
        return {};
    const QTimeZone zone = timing.zone.isEmpty() ? QTimeZone::systemTimeZone() : QTimeZone(timing.zone.toLatin1());
    if (timing.frequency == Hourly)
        return nextInSteps(nextByCalendar(timing, zone, since), hour, after);
    if (timing.frequency != Once)
        return nextByCalendar(timing, zone, after);
    const QDateTime start = atLocalTime(timing.date, timing.time, zone);
    return start > after ? start : QDateTime();
}

std::vector<QDateTime> nextStarts(const Timing& timing, const QDateTime& since, QDateTime after, int count)
{
    std::vector<QDateTime> starts;
    for (; std::ssize(starts) < count; starts.push_back(after))
        if (after = nextStart(timing, since, after); !after.isValid())
            break;
    return starts;
}

qint64 intervalSeconds(const Timing& timing)
{
    return std::array<qint64, namesOf(Timing::Frequency()).size()>{hour, day, 7 * day, 31 * day, timing.everySeconds}
        .at(static_cast<size_t>(timing.frequency));
}

QString inWords(const Timing& timing, const QString& afterName)
{
    const QString time = u"%1 (%2)"_s.arg(timing.time.toString(Qt::ISODate), timing.zone);
    switch (timing.frequency) {
    case Hourly:
        return tr("Every hour, first at %1").arg(time);
    case Daily:
        return tr("Every day at %1").arg(time);
    case Weekly:
        return tr("Every %1 at %2").arg(QLocale().dayName(timing.weekday), time);
    case Monthly:
        return (timing.dayOfMonth > 28 ? tr("Every month on day %1, or its last day, at %2")
                                       : tr("Every month on day %1 at %2"))
            .arg(QString::number(timing.dayOfMonth), time);
    case Every:
        return tr("Every %1").arg(printDuration(std::chrono::seconds(timing.everySeconds)));
    case Once:
        return tr("Once, on %1 at %2").arg(timing.date.toString(Qt::ISODate), time);
    case AfterJob:
        return (timing.afterAnyEnd ? tr("After %1, however it ends") : tr("After %1 succeeds")).arg(afterName);
    case OnDemand:
        break;
    }
    return tr("On demand");
}

} // namespace decant
