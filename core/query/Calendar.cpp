// SPDX-License-Identifier: MIT
#include "core/query/Calendar.h"

#include <QRegularExpression>

namespace decant {
namespace {

/// From the start of the unit `first` units from now to the end of the unit `last` units from now.
struct Period {
    Unit unit;
    int first;
    int last;
    bool endsNow = false;
};

std::optional<Period> periodNamed(const QString& name)
{
    using enum Unit;
    static const QHash<QString, Period> fixed{
        {"Today", {Day, 0, 0}},        {"Yesterday", {Day, -1, -1}},      {"Tomorrow", {Day, 1, 1}},
        {"CurrentHour", {Hour, 0, 0}}, {"CurrentMinute", {Minute, 0, 0}}, {"Last2Quarters", {Quarter, -1, 0}},
        {"Last2Years", {Year, -1, 0}}, {"Next2Quarters", {Quarter, 1, 2}}};
    if (const auto found = fixed.constFind(name); found != fixed.cend())
        return *found;

    static const QRegularExpression single(u"^(This|Last|Next)(Minute|Hour|Week|Month|Quarter|Year)$"_s);
    if (const auto match = single.match(name); match.hasMatch()) {
        const auto offset = static_cast<int>(QStringList{"Last", "This", "Next"}.indexOf(match.captured(1))) - 1;
        return Period{*fromName<Unit>(match.captured(2)), offset, offset};
    }
    static const QRegularExpression several(uR"(^Last(\d{1,3})(Minute|Hour|Day|Month)s$)"_s);
    if (const auto match = several.match(name); match.hasMatch())
        return Period{*fromName<Unit>(match.captured(2)), -match.captured(1).toInt(), 0, match.captured(2) == "Month"};
    return std::nullopt;
}

/// A time that the spring change skips moves on by the length of the gap.
QDateTime wallClock(QDate date, QTime time, const QTimeZone& zone)
{
    const QDateTime exact(date, time, zone);
    return exact.isValid() ? exact : date.startOfDay(zone).addMSecs(time.msecsSinceStartOfDay());
}

std::optional<Instant> boundOf(const Calendar& calendar, const QString& name, bool isEnd)
{
    const std::optional<Period> period = name == "OneYearAgo" ? Period{Unit::Day, 0, 0} : periodNamed(name);
    if (!period)
        return std::nullopt;
    if (isEnd && period->endsNow)
        return Instant{calendar.now, true};
    const QDateTime origin = name == "OneYearAgo" ? calendar.shifted(calendar.now, Unit::Year, -1) : calendar.now;
    const QDateTime inside = calendar.shifted(origin, period->unit, isEnd ? period->last : period->first);
    return isEnd ? calendar.endOf(inside, period->unit) : Instant{calendar.startOf(inside, period->unit)};
}

std::optional<Instant> generated(const Calendar& calendar, const QString& day, const QString& time)
{
    const QDate date = QDate::fromString(day, Qt::ISODate);
    const QTime clock = time == "start" || time == "end" ? QTime(0, 0) : QTime::fromString(time, Qt::ISODate);
    if (!date.isValid() || !clock.isValid())
        return std::nullopt;
    const QDateTime moment = wallClock(date, clock, calendar.zone);
    return time == "end" ? calendar.endOf(moment, Unit::Day) : Instant{moment, time == "23:59:59"};
}

} // namespace

QDateTime Calendar::shifted(const QDateTime& time, Unit unit, int count) const
{
    if (unit == Unit::Minute || unit == Unit::Hour)
        return time.addSecs(qint64{count} * (unit == Unit::Hour ? 3600 : 60));
    const QDateTime local = time.toTimeZone(zone);
    if (unit == Unit::Day || unit == Unit::Week)
        return wallClock(local.date().addDays(qint64{count} * (unit == Unit::Week ? 7 : 1)), local.time(), zone);
    const int months = std::array{1, 3, 12}.at(static_cast<int>(unit) - static_cast<int>(Unit::Month));
    return wallClock(local.date().addMonths(count * months), local.time(), zone);
}

QDateTime Calendar::startOf(const QDateTime& time, Unit unit) const
{
    const QDateTime local = time.toTimeZone(zone);
    const QDate date = local.date();
    switch (unit) {
    case Unit::Minute:
    case Unit::Hour:
        return local.addMSecs(-(local.time().msecsSinceStartOfDay() % (unit == Unit::Hour ? 3'600'000 : 60'000)));
    case Unit::Day:
        return date.startOfDay(zone);
    case Unit::Week:
        return date.addDays(-((date.dayOfWeek() - firstDay + 7) % 7)).startOfDay(zone);
    case Unit::Month:
        return QDate(date.year(), date.month(), 1).startOfDay(zone);
    case Unit::Quarter:
        return QDate(date.year(), (date.month() - 1) / 3 * 3 + 1, 1).startOfDay(zone);
    case Unit::Year:
        break;
    }
    return QDate(date.year(), 1, 1).startOfDay(zone);
}

Instant Calendar::endOf(const QDateTime& time, Unit unit) const
{
    return {startOf(shifted(startOf(time, unit), unit, 1), unit).addSecs(-1), true};
}

std::optional<Instant> Calendar::evaluate(const QString& call) const
{
    static const QRegularExpression bound(uR"(^gs\.(beginning|end)Of(\w+)\(\)$)"_s);
    static const QRegularExpression ago(
        uR"(^gs\.(minute|hour|day|month|quarter|year)sAgo(Start|End|)\(['"]?(-?\d{1,6})['"]?\)$)"_s);
    static const QRegularExpression generate(uR"(^gs\.dateGenerate\(['"]([^'"]*)['"],['"]([^'"]*)['"]\)$)"_s);
    static const QRegularExpression padding(uR"(\s|;\s*$)"_s);
    const QString text = QString(call).remove(padding);

    if (const auto match = bound.match(text); match.hasMatch())
        return boundOf(*this, match.captured(2), match.captured(1) == "end");
    if (const auto match = generate.match(text); match.hasMatch())
        return generated(*this, match.captured(1), match.captured(2));
    if (const auto match = ago.match(text); match.hasMatch()) {
        const Unit unit = *fromName<Unit>(match.captured(1));
        const QDateTime then = shifted(now, unit, -match.captured(3).toInt());
        if (match.captured(2) == "End")
            return endOf(then, unit);
        return Instant{match.captured(2) == "Start" ? startOf(then, unit) : then};
    }
    if (text == "gs.yesterday()" || text == "gs.lastWeek()")
        return Instant{shifted(now, Unit::Hour, text == "gs.yesterday()" ? -24 : -24 * 7)};
    if (text == "gs.now()")
        return Instant{startOf(now, Unit::Day)};
    if (text == "gs.nowNoTZ()" || text == "gs.nowDateTime()")
        return Instant{now};
    return std::nullopt;
}

} // namespace decant
