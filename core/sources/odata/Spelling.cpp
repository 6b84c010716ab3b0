// SPDX-License-Identifier: MIT
#include "core/sources/odata/Spelling.h"

#include "core/base/Temporal.h"

#include <charconv>

namespace decant::odata {
namespace {

std::string_view respellTime(std::string_view text, Arena& arena)
{
    const std::optional<Moment> time = parseIsoDuration(text);
    return time && time->seconds < std::chrono::days(1) ? formatTime(*time, arena) : text;
}

std::string_view respellDuration(std::string_view text, Arena& arena)
{
    const bool negative = text.starts_with('-');
    const std::optional<Moment> length = parseIsoDuration(text.substr(negative ? 1 : 0));
    if (!length)
        return text;
    std::string seconds = (negative ? "-" : "") + std::to_string(length->seconds.count());
    if (!length->fraction.empty())
        seconds.append(1, '.').append(length->fraction);
    return arena.keep(seconds);
}

} // namespace

std::string_view Spelling::respell(std::string_view text, FieldType type, Arena& arena)
{
    if (type == FieldType::Time)
        return respellTime(text, arena);
    if (type == FieldType::Duration)
        return respellDuration(text, arena);
    return respellDate(text, type, arena);
}

std::string_view Spelling::respellDate(std::string_view text, FieldType type, Arena& arena)
{
    constexpr std::string_view opening = "/Date(";
    constexpr std::string_view closing = ")/";
    if (!text.starts_with(opening) || !text.ends_with(closing))
        return text;
    const char* const end = text.data() + text.size() - closing.size();
    std::int64_t count = 0;
    const auto [rest, error] = std::from_chars(text.data() + opening.size(), end, count);
    const std::string_view offset(rest, end);
    const bool offsetIsValid = offset.empty() || ((offset[0] == '+' || offset[0] == '-') &&
                                                  offset.find_first_not_of("0123456789", 1) == std::string_view::npos);

    const std::chrono::milliseconds sinceEpoch(count);
    Moment moment{std::chrono::floor<std::chrono::seconds>(sinceEpoch), {}};
    if (error != std::errc() || !offsetIsValid || !moment.isInRange())
        return text;
    m_sawOffset |= offset.find_first_not_of("+-0") != std::string_view::npos;
    if (type == FieldType::Date)
        return formatDate(moment, arena);

    const auto milliseconds = (sinceEpoch - moment.seconds).count();
    const std::array digits{static_cast<char>('0' + milliseconds / 100),
                            static_cast<char>('0' + milliseconds / 10 % 10),
                            static_cast<char>('0' + milliseconds % 10)};
    moment.fraction = withoutTrailingZeros({digits.data(), digits.size()});
    return formatDateTime(moment, arena);
}

} // namespace decant::odata
