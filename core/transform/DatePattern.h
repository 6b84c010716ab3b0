// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"
#include "core/base/Temporal.h"

#include <QTimeZone>
#include <unordered_map>

namespace decant {

/// A date and time as some clock showed it.
struct LocalMoment {
    Moment moment;
    bool isUtc = false; ///< The text named its offset, and `moment` has it applied.
};

/// Reads dates written like `dd.MM.yyyy HH:mm`. QDateTime::fromString would take longer than all the rest of a load.
class DatePattern {
public:
    static Result<DatePattern> compile(const QString& pattern);

    /// Nothing unless all of the text fits, and is a date that exists. A time at the pattern's end may be missing.
    std::optional<LocalMoment> read(std::string_view text) const;
    bool hasDate() const { return has(Part::Year); }

private:
    enum class Part { Year, Month, Day, Hour, Minute, Second, HalfDayHour, MonthName, Fraction, AmPm, Zone, Literal };

    struct Token {
        Part part;
        size_t fewestDigits = 1;
        size_t mostDigits = 2;
        std::string literal;
    };

    struct Values;

    static std::optional<Token> tokenFor(const QString& letters);
    static bool take(const Token& token, std::string_view& text, Values& values);
    bool has(Part part) const;
    Result<> check(const QString& pattern) const;

    std::vector<Token> m_tokens;
    size_t m_dateEnd = 0; ///< Behind the last token of the date.
};

/// Turns a zone's local times into UTC, and remembers its offset for each day on which that does not change.
class ZoneOffsets {
public:
    explicit ZoneOffsets(const QTimeZone& zone) : m_zone(zone) {}

    Moment toUtc(Moment local);

private:
    std::chrono::seconds offsetAt(std::chrono::seconds local) const;

    QTimeZone m_zone;
    std::unordered_map<qint64, std::optional<std::chrono::seconds>> m_byDay;
};

} // namespace decant
