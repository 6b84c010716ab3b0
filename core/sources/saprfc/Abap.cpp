// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/Abap.h"

#include "core/base/Decimal.h"
#include "core/base/Temporal.h"

namespace decant::saprfc {

namespace {

bool areDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// The digits in the places of the pattern's `#`, and whatever is left of them.
std::string_view laidOut(std::string_view digits, std::string_view pattern, Arena& arena)
{
    std::string text(pattern);
    for (char& c : text) {
        if (c == '#') {
            c = digits.front();
            digits.remove_prefix(1);
        }
    }
    return arena.keep(text.append(digits));
}

Cell dateCell(std::string_view text, Arena& arena)
{
    if (text == "00000000" || text == "0000-00-00")
        return Cell::null();
    return Cell(text.size() == 8 && parseDateTime(text) ? laidOut(text, "####-##-##", arena) : text);
}

Cell stampCell(std::string_view text, Arena& arena)
{
    const std::string_view whole = text.substr(0, text.find('.'));
    if (text.find_first_not_of("0.") == std::string_view::npos)
        return Cell::null();
    return Cell(whole.size() == 14 && areDigits(whole) ? laidOut(text, "####-##-##T##:##:##", arena) : text);
}

std::optional<std::string> storedNumber(const AbapField& field, const std::string& value)
{
    const std::optional<Decimal> number = Decimal::parse(value);
    if (!number || value.size() > 40 || std::abs(number->toDouble().value_or(1e99)) >= 1e31)
        return std::nullopt;
    static const QHash<QString, double> limits{{"INT1", 256}, {"INT2", 32768}, {"INT4", 2147483648.0}};
    const double limit = limits.value(field.dataType, std::pow(10.0, std::min(field.length - field.decimals, 18)));
    const std::string plain = number->plain();
    const size_t point = plain.find('.');
    const bool isTooFine = point != std::string::npos && std::cmp_greater(plain.size() - point - 1, field.decimals);
    if (isTooFine || std::abs(*number->toDouble()) >= limit || (field.dataType == "INT1" && plain.starts_with('-')))
        return std::nullopt;
    return plain;
}

} // namespace

FieldType AbapField::type() const
{
    using enum FieldType;
    static const QHash<QString, FieldType> types{
        {"DATS", Date},    {"DATN", Date},    {"TIMS", Time},    {"TIMN", Time},    {"INT1", Integer},
        {"INT2", Integer}, {"INT4", Integer}, {"INT8", Integer}, {"PREC", Integer}, {"FLTP", Real},
        {"DEC", Decimal},  {"CURR", Decimal}, {"QUAN", Decimal}, {"D16D", Decimal}, {"D34D", Decimal},
        {"D16N", Decimal}, {"D34N", Decimal}};
    return dataType == "DEC" && domain.startsWith("TZNTSTMP") ? DateTime : types.value(dataType, Text);
}

Field AbapField::field() const
{
    const bool hasSize = type() == FieldType::Text || type() == FieldType::Decimal;
    return {.name = name,
            .label = label.isEmpty() ? name : label,
            .type = type(),
            .length = hasSize ? length * (dataType == "RAW" ? 2 : 1) : 0,
            .scale = hasSize ? decimals : 0};
}

int AbapField::width() const
{
    return std::max(outputLength, type() == FieldType::Text ? length : length + 2);
}

bool AbapField::fitsDelimitedRows() const
{
    return needsDelimitedRows() || dataType == "CHAR" || dataType == "NUMC";
}

std::string AbapField::padded(const std::string& value) const
{
    // A material number is filled to its old length, also where the field has grown.
    const size_t full = conversion == "MATN1" ? std::min(length, 18) : length;
    const bool isFilled = dataType == "NUMC" || conversion == "ALPHA" || conversion == "MATN1";
    return isFilled && areDigits(value) && value.size() < full ? std::string(full - value.size(), '0') + value : value;
}

std::optional<std::string> AbapField::stored(const std::string& value) const
{
    if (type() == FieldType::Integer || type() == FieldType::Decimal)
        return storedNumber(*this, value);
    if (type() == FieldType::Real)
        return std::nullopt;
    std::string text = value;
    if (type() != FieldType::Text)
        std::erase_if(text, [](char c) { return c == '-' || c == ':' || c == ' ' || c == 'T' || c == 'Z'; });
    const int most = type() == FieldType::DateTime ? 14 + decimals + std::min(decimals, 1) : length;
    if (dataType == "RAW")
        return QByteArray::fromHex(text.c_str()).size() == length && std::ssize(text) == length * 2L
                   ? std::optional(text)
                   : std::nullopt;
    const bool fits =
        toQString(text).size() <= most && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
    return fits && (dataType != "NUMC" || text.empty() || areDigits(text)) ? std::optional(text) : std::nullopt;
}

QStringList AbapTable::key() const
{
    QStringList names;
    for (const AbapField& field : fields)
        if (field.isKey)
            names << field.name;
    return names;
}

Cell cellOf(std::string_view text, FieldType type, Arena& arena)
{
    if (type == FieldType::Text)
        return Cell(text);
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (text.empty())
        return Cell::null();
    if (type == FieldType::Date)
        return dateCell(text, arena);
    if (type == FieldType::DateTime)
        return stampCell(text, arena);
    if (type == FieldType::Time)
        return Cell(text.size() == 6 && areDigits(text) ? laidOut(text, "##:##:##", arena) : text);
    return Cell(isNumber(type) && text.ends_with('-') ? arena.keep('-' + std::string(text.substr(0, text.size() - 1)))
                                                      : text);
}

} // namespace decant::saprfc
