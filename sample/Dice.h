// SPDX-License-Identifier: MIT
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace sample {

inline std::string padded(std::uint64_t number, size_t digits)
{
    const std::string text = std::to_string(number);
    return std::string(digits - std::min(digits, text.size()), '0') + text;
}

/// An amount in hundredths, like `1234.50`.
inline std::string money(std::uint64_t cents)
{
    return std::to_string(cents / 100) + '.' + padded(cents % 100, 2);
}

/// The date so many days after 1 January 2022.
inline std::string day(std::uint64_t offset)
{
    using namespace std::chrono;
    const year_month_day date(sys_days(2022y / January / 1) + days(offset));
    return padded(static_cast<int>(date.year()), 4) + '-' + padded(static_cast<unsigned>(date.month()), 2) + '-' +
           padded(static_cast<unsigned>(date.day()), 2);
}

inline std::string timeOfDay(std::uint64_t seconds)
{
    return padded(seconds / 3600 % 24, 2) + ':' + padded(seconds / 60 % 60, 2) + ':' + padded(seconds % 60, 2);
}

/// Random numbers that depend only on their seeds, so that any value can be computed without the ones before it.
class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t row, std::uint64_t topic) : m_state(seed * 1'000'003 + row * 4099 + topic) {}

    std::uint64_t below(std::uint64_t limit)
    {
        for (int round = 0; round < 3; ++round) {
            m_state = m_state * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
            m_state ^= m_state >> 29U;
        }
        return (m_state >> 8U) % limit;
    }

    std::string pick(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }

    std::string timestampOn(std::uint64_t dayOffset)
    {
        return day(dayOffset) + 'T' + timeOfDay(25'200 + below(36'000)) + 'Z';
    }

private:
    std::uint64_t m_state;
};

} // namespace sample
