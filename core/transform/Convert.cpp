// SPDX-License-Identifier: MIT
#include "core/transform/Convert.h"

#include "core/base/Decimal.h"
#include "core/base/Temporal.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <limits>

namespace decant {
namespace {

using Fit = Converted::Fit;
constexpr Converted lost{{}, Fit::Lost};

std::string_view trimmed(std::string_view text)
{
    while (text.starts_with(' '))
        text.remove_prefix(1);
    while (text.ends_with(' '))
        text.remove_suffix(1);
    return text;
}

Converted toBoolean(std::string_view text)
{
    if (text == "true" || text == "1" || text == "True" || text == "TRUE")
        return {std::int64_t{1}};
    if (text == "false" || text == "0" || text == "False" || text == "FALSE")
        return {std::int64_t{0}};
    return lost;
}

Converted toInteger(std::string_view text)
{
    const std::optional<Decimal> number = Decimal::parse(text);
    if (!number)
        return toBoolean(text);
    const std::optional<std::int64_t> integer = number->toInteger();
    return integer ? Converted{*integer} : lost;
}

Converted toNumber(std::string_view text, FieldType type)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::optional<Decimal> number = Decimal::parse(text);
    if (const std::optional<double> nearest = number ? number->toDouble() : std::nullopt)
        return {*nearest, type == FieldType::Real || number->fitsDouble() ? Fit::Exact : Fit::Nearest};
    if (type == FieldType::Real && (text == "INF" || text == "Infinity"))
        return {infinity};
    if (type == FieldType::Real && (text == "-INF" || text == "-Infinity"))
        return {-infinity};
    return lost;
}

Converted toDuration(std::string_view text)
{
    const std::optional<Decimal> number = Decimal::parse(text);
    const std::optional<std::int64_t> seconds = number ? number->toInteger() : std::nullopt;
    return seconds ? Converted{*seconds} : toNumber(text, FieldType::Duration);
}

Converted toDateOrDateTime(std::string_view text, FieldType type, Arena& arena)
{
    const std::optional<Moment> moment = parseDateTime(text);
    if (!moment)
        return isZeroDate(text) ? Converted() : lost;
    if (type == FieldType::DateTime)
        return {formatDateTime(*moment, arena)};
    return {formatDate(*moment, arena), moment->isMidnight() ? Fit::Exact : Fit::Nearest};
}

Converted toTime(std::string_view text, Arena& arena)
{
    if (const std::optional<Moment> time = parseTime(text))
        return {formatTime(*time, arena)};
    const std::optional<Moment> moment = parseDateTime(text);
    return moment ? Converted{formatTime(*moment, arena), Fit::Nearest} : lost;
}

Converted toBinary(std::string_view text, Arena& arena)
{
    QByteArray encoded(text.data(), static_cast<qsizetype>(text.size()));
    encoded.replace('-', '+').replace('_', '/').replace("\r", "").replace("\n", "");
    const auto decoded = QByteArray::fromBase64Encoding(encoded, QByteArray::AbortOnBase64DecodingErrors);
    return decoded ? Converted{Blob{arena.keep(viewOf(*decoded))}} : lost;
}

Converted toJson(std::string_view text)
{
    // In brackets, because Qt takes no bare string or number for a document.
    const QByteArray wrapped = '[' + QByteArray(text.data(), static_cast<qsizetype>(text.size())) + ']';
    return QJsonDocument::fromJson(wrapped).array().size() == 1 ? Converted{text} : lost;
}

} // namespace

Converted convertEscaped(std::string_view text, FieldType type, Arena& arena)
{
    const QString units =
        QJsonDocument::fromJson(QByteArray::fromStdString("[\"" + std::string(text) + "\"]"))[0].toString();
    const QList<uint> points = units.toUcs4();
    const QByteArray utf8 = QString::fromStdU32String({points.begin(), points.end()}).toUtf8();
    return type == FieldType::Text ? Converted{arena.keep(viewOf(utf8)), Fit::Nearest} : lost;
}

Converted convert(std::string_view text, FieldType type, Arena& arena)
{
    if (type == FieldType::Text)
        return {text};
    text = trimmed(text);
    if (text.empty() && type != FieldType::Binary)
        return {};
    switch (type) {
    case FieldType::Integer:
        return toInteger(text);
    case FieldType::Boolean:
        return toBoolean(text);
    case FieldType::Decimal:
    case FieldType::Real:
        return toNumber(text, type);
    case FieldType::Duration:
        return toDuration(text);
    case FieldType::Date:
    case FieldType::DateTime:
        return toDateOrDateTime(text, type, arena);
    case FieldType::Time:
        return toTime(text, arena);
    case FieldType::Binary:
        return toBinary(text, arena);
    case FieldType::Json:
    case FieldType::Text:
        break;
    }
    return toJson(text);
}

} // namespace decant
