// SPDX-License-Identifier: MIT
#include "core/transform/ScriptValues.h"

#include "core/base/Decimal.h"
#include "core/transform/Convert.h"

#include <QJSValue>
#include <cmath>

namespace decant {

QJSValue toScriptValue(const Cell& cell, FieldType type, Arena& arena)
{
    constexpr std::int64_t highestSafeInteger = (std::int64_t{1} << 53) - 1;
    if (!cell.hasValue())
        return QJSValue::NullValue;
    const FieldType read = type == FieldType::Binary || type == FieldType::Json ? FieldType::Text : type;
    const auto [value, fit] = (cell.isEscaped() ? convertEscaped : convert)(cell.text(), read, arena);
    if (fit != Converted::Fit::Exact && !cell.isEscaped())
        return toQString(cell.text());
    if (const auto* text = std::get_if<std::string_view>(&value))
        return toQString(*text);
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (!integer)
        return QJSValue::NullValue;
    if (type == FieldType::Boolean)
        return *integer != 0;
    return *integer >= -highestSafeInteger && *integer <= highestSafeInteger ? QJSValue(static_cast<double>(*integer))
                                                                             : QJSValue(QString::number(*integer));
}

Cell fromScriptValue(const QJSValue& value, FieldType type, Arena& arena)
{
    if (value.isNull() || value.isUndefined())
        return Cell::null();
    if (!value.isNumber() || !std::isfinite(value.toNumber()))
        return Cell(arena.keep(viewOf(value.toString().toUtf8())));
    // Digits past the 15th are the noise of binary arithmetic: 0.1 + 0.2 is 0.3.
    const double number = value.toNumber() + 0.0;
    const bool rounds = isNumber(type) && type != FieldType::Real && std::abs(number) < 1e15;
    return Cell(arena.keep(rounds ? QByteArray::number(number, 'g', 15).toStdString() : plainText(number)));
}

} // namespace decant
