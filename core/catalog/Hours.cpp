// SPDX-License-Identifier: MIT
#include "core/catalog/Hours.h"

#include "core/base/Zones.h"

#include <QRegularExpression>

namespace decant {
namespace {

struct Hours {
    QTime from;
    QTime until;
    QTimeZone zone;
};

Result<Hours> parse(const QString& text)
{
    static const QRegularExpression parts(uR"(^\s*([\d:]+)\s*(?:-|–|to)\s*([\d:]+)(.*)$)"_s);
    const QRegularExpressionMatch match = parts.match(text);
    if (!match.hasMatch())
        return invalid(
            tr("Write the allowed hours like 22:00-06:00, with a time zone behind them if it is not this machine's."));
    Hours hours;
    TRY_SET(hours.from, readTimeOfDay(match.captured(1)));
    TRY_SET(hours.until, match.captured(2) == "24:00" ? QTime(0, 0) : readTimeOfDay(match.captured(2)));
    TRY_SET(hours.zone, zoneNamed(match.captured(3)));
    return hours;
}

} // namespace

Result<QString> checkedHours(const QString& hours)
{
    if (hours.trimmed().isEmpty())
        return QString();
    TRY_SET(const Hours read, parse(hours));
    const auto spelled = [](QTime time) { return time.toString(time.second() == 0 ? u"HH:mm" : u"HH:mm:ss"); };
    return u"%1-%2 %3"_s.arg(spelled(read.from), spelled(read.until), QString::fromLatin1(read.zone.id()));
}

QString whyClosed(const System& system, const QDateTime& now)
{
    if (system.isPaused)
        return tr("%1 is paused for maintenance.").arg(system.name);
    const Result<Hours> hours = system.allowedHours.isEmpty() ? Hours() : parse(system.allowedHours);
    if (!hours || hours->from == hours->until)
        return {};
    const QTime time = now.toTimeZone(hours->zone).time();
    const bool isOpen = hours->from < hours->until ? time >= hours->from && time < hours->until
                                                   : time >= hours->from || time < hours->until;
    return isOpen ? QString() : tr("%1 allows runs only in the hours %2.").arg(system.name, system.allowedHours);
}

QString whyHeld(const System& system, const Health& health, const QDateTime& now)
{
    return health.status == Health::Status::Suspended
               ? tr("%1 is suspended, since it refused the logon.").arg(system.name)
               : whyClosed(system, now);
}

} // namespace decant
