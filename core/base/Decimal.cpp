// SPDX-License-Identifier: MIT
#include "core/base/Decimal.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <tuple>

namespace decant {
namespace {

constexpr int exactDigits = std::numeric_limits<double>::digits10;
constexpr size_t none = std::string_view::npos;
constexpr size_t longestText = 4096;

bool takeSign(std::string_view& text)
{
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

std::optional<int> parseExponent(std::string_view text)
{
    if (!text.starts_with('e') && !text.starts_with('E'))
        return std::nullopt;
    text.remove_prefix(1);
    const bool negative = takeSign(text);
    std::uint16_t exponent = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
    if (error != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return negative ? -exponent : exponent;
}

} // namespace

std::optional<Decimal> Decimal::parse(std::string_view text)
{
    Decimal number;
    number.m_negative = takeSign(text);
    number.m_unsignedText = text;

    size_t point = none;
    size_t first = none;
    size_t last = 0;
    size_t end = 0;
    for (; end < text.size(); ++end) {
        if (text[end] >= '1' && text[end] <= '9') {
            first = std::min(first, end);
            last = end;
        } else if (text[end] == '.' && point == none) {
            point = end;
        } else if (text[end] != '0') {
            break;
        }
    }
    const std::optional<int> exponent = end == text.size() ? 0 : parseExponent(text.substr(end));
    if (!exponent || end == (point == none ? 0 : 1) || end > longestText)
        return std::nullopt;
    if (first == none)
        return Decimal();

    point = std::min(point, end);
    number.m_digits = text.substr(first, last + 1 - first);
    number.m_digitCount = static_cast<int>(number.m_digits.size()) - (first < point && point < last ? 1 : 0);
    number.m_exponent = *exponent + static_cast<int>(point) - static_cast<int>(last) - (last < point ? 1 : 0);
    return number;
}

bool Decimal::fitsDouble() const
{
    return m_digitCount <= exactDigits && std::abs(m_exponent) < 290;
}

std::optional<double> Decimal::toDouble() const
{
    if (m_digitCount == 0)
        return 0.0;
    double value = 0;
    if (std::from_chars(m_unsignedText.data(), m_unsignedText.data() + m_unsignedText.size(), value).ec != std::errc())
        return std::nullopt;
    return m_negative ? -value : value;
}

std::optional<std::int64_t> Decimal::toInteger() const
{
    if (m_exponent < 0 || m_digitCount + m_exponent > 19)
        return std::nullopt;
    std::uint64_t magnitude = 0;
    for (const char c : m_digits)
        if (c != '.')
            magnitude = magnitude * 10 + (c - '0');
    for (int i = 0; i < m_exponent; ++i)
        magnitude *= 10;
    if (magnitude - (m_negative ? 1 : 0) > std::numeric_limits<std::int64_t>::max())
        return std::nullopt;
    return static_cast<std::int64_t>(m_negative ? 0 - magnitude : magnitude);
}

std::string Decimal::digits() const
{
    std::string text(m_digits);
    std::erase(text, '.');
    return text;
}

std::string Decimal::canonical() const
{
    return (m_negative ? "-" : "") + digits() + 'e' + std::to_string(m_exponent);
}

std::string Decimal::plain() const
{
    if (m_digitCount == 0)
        return "0";
    std::string text = digits();
    const int wholeDigits = m_digitCount + m_exponent;
    if (wholeDigits <= 0)
        text.insert(0, "0." + std::string(-wholeDigits, '0'));
    else if (m_exponent < 0)
        text.insert(wholeDigits, 1, '.');
    else
        text.resize(wholeDigits, '0');
    return m_negative ? '-' + text : text;
}

std::strong_ordering Decimal::compare(const Decimal& other) const
{
    if (m_negative != other.m_negative)
        return other.m_negative <=> m_negative;
    const auto size = [](const Decimal& n) {
        return std::tuple(n.m_digitCount > 0, n.m_digitCount + n.m_exponent, n.digits());
    };
    return m_negative ? size(other) <=> size(*this) : size(*this) <=> size(other);
}

std::string plainText(double number)
{
    // Asked for fixed notation, to_chars prints a large double's exact binary value, not its shortest digits.
    std::array<char, 32> buffer{};
    const std::string_view text(
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::scientific).ptr);
    const std::optional<Decimal> shortest = Decimal::parse(text);
    return shortest ? shortest->plain() : std::string(text);
}

} // namespace decant
