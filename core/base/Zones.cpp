// SPDX-License-Identifier: MIT
#include "core/base/Zones.h"

#include <QRegularExpression>

namespace decant {

const QStringList& zoneNames()
{
    static const QStringList known = [] {
        QStringList names;
        for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
            names << QString::fromLatin1(id);
        return names;
    }();
    return known;
}

Result<QTimeZone> zoneNamed(const QString& name)
{
    const QString wanted = name.trimmed().replace(u' ', u'_');
    if (wanted.isEmpty() || wanted.toLatin1() == QTimeZone::systemTimeZoneId())
        return QTimeZone::systemTimeZone();
    const QStringList& known = zoneNames();
    const auto found = std::ranges::find_if(known, [&](const QString& each) { return sameName(each, wanted); });
    if (found == known.end())
        return invalid(tr("\"%1\" is not a time zone such as Europe/Berlin.").arg(name), suggestName(wanted, known));
    return QTimeZone(found->toLatin1());
}

QDateTime atLocalTime(QDate date, QTime time, const QTimeZone& zone)
{
    const QDateTime onTheClock(date, time, Qt::UTC);
    const int before = zone.offsetFromUtc(onTheClock.addDays(-1));
    const int after = zone.offsetFromUtc(onTheClock.addDays(1));
    const auto holds = [&](int offset) { return zone.offsetFromUtc(onTheClock.addSecs(-offset)) == offset; };
    return onTheClock.addSecs(holds(before) || !holds(after) ? -before : -after);
}

Result<QTime> readTimeOfDay(const QString& text)
{
    static const QRegularExpression parts(uR"(^\s*(\d\d?):(\d\d)(?::(\d\d))?\s*$)"_s);
    const QRegularExpressionMatch match = parts.match(text);
    const QTime time(match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt());
    if (!match.hasMatch() || !time.isValid())
        return invalid(tr("\"%1\" is not a time of day.").arg(text), tr("Write it in 24-hour time, like 14:30:00."));
    return time;
}

} // namespace decant
