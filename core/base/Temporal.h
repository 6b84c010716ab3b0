// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Arena.h"

#include <chrono>
#include <optional>

namespace decant {

/// A moment in UTC within the years 1 to 9999, or a length of time.
struct Moment {
    std::chrono::seconds seconds{}; ///< Since 1970, or since midnight for a time of day.
    std::string_view fraction;      ///< Digits after the point, without trailing zeros.

    bool isMidnight() const { return seconds.count() % 86400 == 0 && fraction.empty(); }
    bool isInRange() const { return seconds.count() >= -62'135'596'800 && seconds.count() <= 253'402'300'799; }
};

/// Reads `2024-02-29` or `20240229`, the former with an optional time after `T` or a space and an optional offset.
std::optional<Moment> parseDateTime(std::string_view text);

/// Reads `13:05`, `13:05:01` or `13:05:01.25`.
std::optional<Moment> parseTime(std::string_view text);

/// Reads an unsigned ISO 8601 duration in days, hours, minutes and seconds, any of which may be left out.
std::optional<Moment> parseIsoDuration(std::string_view text);

/// SAP's way to say "no date".
bool isZeroDate(std::string_view text);

std::string_view formatDate(const Moment& moment, Arena& arena);
std::string_view formatTime(const Moment& moment, Arena& arena);
std::string_view formatDateTime(const Moment& moment, Arena& arena);

inline std::string_view withoutTrailingZeros(std::string_view digits)
{
    return digits.substr(0, digits.find_last_not_of('0') + 1);
}

} // namespace decant
