// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace decant {

/// A number's text, taken apart without passing through a double. It points into that text.
class Decimal {
public:
    /// Reads an optional sign, digits with an optional point, and an optional exponent.
    static std::optional<Decimal> parse(std::string_view text);

    /// Whether a double holds it so that the same digits come back.
    bool fitsDouble() const;
    /// The nearest double, or nothing when it is out of a double's range.
    std::optional<double> toDouble() const;
    /// Nothing unless it is whole and fits 64 bits.
    std::optional<std::int64_t> toInteger() const;
    /// The same text for every spelling of one number.
    std::string canonical() const;
    /// As that, without an exponent.
    std::string plain() const;
    std::strong_ordering compare(const Decimal& other) const;

private:
    std::string digits() const;
    std::string_view m_unsignedText;
    std::string_view m_digits; ///< From the first to the last digit that is not zero; may hold the point.
    int m_digitCount = 0;
    int m_exponent = 0; ///< The power of ten of the last of m_digits.
    bool m_negative = false;
};

/// The shortest digits that give this double back, without an exponent.
std::string plainText(double number);

} // namespace decant
