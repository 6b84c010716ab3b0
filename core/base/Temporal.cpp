// SPDX-License-Identifier: MIT
#include "core/base/Temporal.h"

#include <array>

namespace decant {
namespace {

using namespace std::chrono;

/// Reads text from the left. After a mismatch `done()` stays false.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_rest(text) {}

    bool done() const { return m_good && m_rest.empty(); }
    bool atDigit() const { return !m_rest.empty() && m_rest.front() >= '0' && m_rest.front() <= '9'; }
    void require(bool condition) { m_good = m_good && condition; }

    bool take(char c)
    {
        const bool found = m_rest.starts_with(c);
        m_rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::int64_t number(int fewestDigits, int mostDigits)
    {
        std::int64_t value = 0;
        int digits = 0;
        for (; digits < mostDigits && atDigit(); ++digits, m_rest.remove_prefix(1))
            value = value * 10 + (m_rest.front() - '0');
        require(digits >= fewestDigits);
        return value;
    }

    std::int64_t twoDigits(int highest)
    {
        const std::int64_t value = number(2, 2);
        require(value <= highest);
        return value;
    }

    std::string_view fraction()
    {
        if (!take('.'))
            return {};
        const std::string_view digits = m_rest.substr(0, m_rest.find_first_not_of("0123456789"));
        require(!digits.empty());
        m_rest.remove_prefix(digits.size());
        return withoutTrailingZeros(digits);
    }

    Moment timeOfDay()
    {
        Moment time{hours(twoDigits(23)), {}};
        require(take(':'));
        time.seconds += minutes(twoDigits(59));
        if (take(':')) {
            time.seconds += seconds(twoDigits(59));
            time.fraction = fraction();
        }
        return time;
    }

    seconds offset()
    {
        const bool behind = take('-');
        if (!behind && !take('+')) {
            take('Z');
            return {};
        }
        seconds length = hours(twoDigits(23));
        if (take(':') || atDigit())
            length += minutes(twoDigits(59));
        return behind ? -length : length;
    }

private:
    std::string_view m_rest;
    bool m_good = true;
};

char* put(char* out, std::int64_t value, int digits)
{
    for (int i = digits - 1; i >= 0; --i, value /= 10)
        out[i] = static_cast<char>('0' + value % 10);
    return out + digits;
}

char* putDate(char* out, const Moment& moment)
{
    const year_month_day date{sys_days(floor<days>(moment.seconds))};
    out = put(out, static_cast<int>(date.year()), 4);
    *out++ = '-';
    out = put(out, static_cast<unsigned>(date.month()), 2);
    *out++ = '-';
    return put(out, static_cast<unsigned>(date.day()), 2);
}

char* putTime(char* out, const Moment& moment)
{
    const hh_mm_ss time(moment.seconds - floor<days>(moment.seconds));
    out = put(out, time.hours().count(), 2);
    *out++ = ':';
    out = put(out, time.minutes().count(), 2);
    *out++ = ':';
    out = put(out, time.seconds().count(), 2);
    if (moment.fraction.empty())
        return out;
    *out++ = '.';
    return std::ranges::copy(moment.fraction, out).out;
}

} // namespace

std::optional<Moment> parseDateTime(std::string_view text)
{
    Scanner in(text);
    const year y(static_cast<int>(in.number(4, 4)));
    const bool dashed = in.take('-');
    const month m(static_cast<unsigned>(in.twoDigits(12)));
    in.require(in.take('-') == dashed);
    const year_month_day date{y, m, day(static_cast<unsigned>(in.twoDigits(31)))};
    if (!date.ok())
        return std::nullopt;

    Moment moment;
    if (dashed && (in.take('T') || in.take(' '))) {
        moment = in.timeOfDay();
        moment.seconds -= in.offset();
    }
    moment.seconds += sys_days(date).time_since_epoch();
    return in.done() && moment.isInRange() ? std::optional(moment) : std::nullopt;
}

std::optional<Moment> parseTime(std::string_view text)
{
    Scanner in(text);
    const Moment time = in.timeOfDay();
    return in.done() ? std::optional(time) : std::nullopt;
}

std::optional<Moment> parseIsoDuration(std::string_view text)
{
    Scanner in(text);
    Moment length;
    in.require(in.take('P'));
    if (in.atDigit()) {
        length.seconds += days(in.number(1, 9));
        in.require(in.take('D'));
    }
    for (const bool hasTime = in.take('T'); hasTime && in.atDigit();) {
        const std::int64_t count = in.number(1, 12);
        if (in.take('H')) {
            length.seconds += hours(count);
        } else if (in.take('M')) {
            length.seconds += minutes(count);
        } else {
            length.seconds += seconds(count);
            length.fraction = in.fraction();
            in.require(in.take('S'));
            break;
        }
    }
    return in.done() ? std::optional(length) : std::nullopt;
}

bool isZeroDate(std::string_view text)
{
    return text == "00000000" ||
           (text.starts_with("0000-00-00") && text.find_first_not_of("0-T :.Z+") == std::string_view::npos);
}

std::string_view formatDate(const Moment& moment, Arena& arena)
{
    char* out = arena.allocate(10);
    return {out, putDate(out, moment)};
}

std::string_view formatTime(const Moment& moment, Arena& arena)
{
    char* out = arena.allocate(9 + moment.fraction.size());
    return {out, putTime(out, moment)};
}

std::string_view formatDateTime(const Moment& moment, Arena& arena)
{
    char* out = arena.allocate(20 + moment.fraction.size());
    char* space = putDate(out, moment);
    *space = ' ';
    return {out, putTime(space + 1, moment)};
}

} // namespace decant
