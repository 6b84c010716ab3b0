// SPDX-License-Identifier: MIT
#include "core/query/Operand.h"

#include "core/base/Decimal.h"
#include "core/base/Temporal.h"

#include <QRegularExpression>

namespace decant {
namespace {

/// Turns `31.12.2026` and `2026/12/31` into ISO's order and padding, and leaves a time behind them.
Result<QString> isoDate(const QString& text)
{
    static const QRegularExpression yearFirst(uR"(^(?<y>\d{4})[-/.](?<m>\d\d?)[-/.](?<d>\d\d?)(?<rest>$|[ T].*))"_s);
    static const QRegularExpression dayFirst(uR"(^(?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>\d{4})(?<rest>$| .*))"_s);
    static const QRegularExpression eitherFirst(uR"(^\d\d?[-/]\d\d?[-/]\d{2,4})"_s);
    for (const QRegularExpression* pattern : {&yearFirst, &dayFirst})
        if (const auto match = pattern->match(text); match.hasMatch())
            return u"%1-%2-%3%4"_s.arg(match.captured("y"), match.captured("m").rightJustified(2, u'0'),
                                       match.captured("d").rightJustified(2, u'0'), match.captured("rest"));
    if (eitherFirst.match(text).hasMatch())
        return invalid(tr("In \"%1\", either the day or the month could come first.").arg(text),
                       tr("Write it like 2026-12-31."));
    return text;
}

Result<Operand> readDate(const QString& text, FieldType type)
{
    TRY_SET(const QString iso, isoDate(text));
    const std::string utf8 = iso.toStdString();
    const std::optional<Moment> moment = parseDateTime(utf8);
    Arena arena;
    if (moment && type == FieldType::DateTime)
        return Operand{std::string(formatDateTime(*moment, arena))};
    if (moment && moment->isMidnight())
        return Operand{std::string(formatDate(*moment, arena))};
    return invalid(tr("\"%1\" is not a date.").arg(text), type == FieldType::Date
                                                              ? tr("Write it like 2026-12-31.")
                                                              : tr("Write it like 2026-12-31 23:59:00, in UTC."));
}

Result<Operand> readNumber(const QString& text, FieldType type)
{
    const std::string utf8 = text.toStdString();
    // ServiceNow writes a duration as that long after 1970.
    if (const std::optional<Moment> moment = parseDateTime(utf8);
        moment && type == FieldType::Duration && text.contains(u':'))
        return Operand{std::to_string(moment->seconds.count())};
    const std::optional<Decimal> number = Decimal::parse(utf8);
    if (!number || !number->toDouble())
        return invalid(tr("\"%1\" is not a number.").arg(text),
                       tr("Write it like 2500.50, with a point and no separators."));
    if (type == FieldType::Integer && !number->toInteger())
        return invalid(tr("\"%1\" is not a whole number.").arg(text));
    return Operand{number->plain()};
}

Result<Operand> readTime(const QString& text)
{
    const std::string utf8 = (text.indexOf(u':') == 1 ? u'0' + text : text.section(u' ', -1)).toStdString();
    Arena arena;
    if (const std::optional<Moment> time = parseTime(utf8))
        return Operand{std::string(formatTime(*time, arena))};
    return invalid(tr("\"%1\" is not a time.").arg(text), tr("Write it like 13:05:00."));
}

} // namespace

std::optional<QString> scriptIn(const QString& value)
{
    const QString prefix = u"javascript:"_s;
    const QString text = value.trimmed();
    return text.startsWith(prefix, Qt::CaseInsensitive) ? std::optional(text.sliced(prefix.size())) : std::nullopt;
}

Operand operandAt(const Instant& instant, FieldType type, const Calendar& calendar)
{
    if (type == FieldType::Date)
        return {instant.time.toTimeZone(calendar.zone).date().toString(Qt::ISODate).toStdString()};
    const auto spelled = [](const QDateTime& time) {
        return time.toUTC().toString(u"yyyy-MM-dd HH:mm:ss").toStdString();
    };
    return {spelled(instant.time), instant.endsPeriod ? std::optional(spelled(instant.time.addSecs(1))) : std::nullopt};
}

Result<Operand> readOperand(const QString& text, FieldType type, const Calendar& calendar)
{
    const bool isDate = type == FieldType::Date || type == FieldType::DateTime;
    if (const std::optional<QString> script = scriptIn(text)) {
        const std::optional<Instant> instant = calendar.evaluate(*script);
        if (!instant || !isDate)
            return invalid(tr("%1 gives no value of type %2.").arg(text, nameOf(type)));
        Operand operand = operandAt(*instant, type, calendar);
        if (!parseDateTime(operand.next.value_or(operand.text)))
            return invalid(tr("%1 lies outside the years 1 to 9999.").arg(text));
        return operand;
    }
    if (text.isEmpty())
        return invalid(tr("A value is missing."));
    if (type == FieldType::Text || type == FieldType::Json)
        return Operand{text.toStdString()};

    const QString trimmed = text.trimmed();
    if (isDate)
        return readDate(trimmed, type);
    if (type == FieldType::Time)
        return readTime(trimmed);
    if (type != FieldType::Boolean)
        return readNumber(trimmed, type);
    const qsizetype place = QStringList{"false", "true", "0", "1"}.indexOf(trimmed.toLower());
    if (place < 0)
        return invalid(tr("\"%1\" is neither true nor false.").arg(text));
    return Operand{place % 2 == 1 ? "true" : "false"};
}

} // namespace decant
