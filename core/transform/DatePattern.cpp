// SPDX-License-Identifier: MIT
#include "core/transform/DatePattern.h"

#include "core/base/Zones.h"

#include <QRegularExpression>
#include <span>

namespace decant {
namespace {

using namespace std::chrono;

std::string_view takeWhile(std::string_view& text, size_t most, bool (*holds)(char))
{
    size_t length = 0;
    while (length < std::min(most, text.size()) && holds(text[length]))
        ++length;
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return taken;
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

QByteArray takeWord(std::string_view& text)
{
    const std::string_view word = takeWhile(text, 9, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
    return QByteArrayView(word).toByteArray().toLower();
}

int numberIn(std::string_view digits)
{
    int number = 0;
    for (const char digit : digits)
        number = number * 10 + (digit - '0');
    return number;
}

/// 0 for none.
int monthNamed(const QByteArray& word)
{
    static const QByteArrayList names{"january", "february", "march",     "april",   "may",      "june",
                                      "july",    "august",   "september", "october", "november", "december"};
    const auto found = std::ranges::find_if(names, [&](const QByteArray& name) { return name.startsWith(word); });
    return word.size() < 3 || found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

/// Only abbreviations that mean one offset all over the world.
std::optional<minutes> takeOffset(std::string_view& text)
{
    static const QHash<QByteArray, int> named{{"z", 0},    {"utc", 0},  {"gmt", 0},  {"cet", 1},
                                              {"cest", 2}, {"est", -5}, {"edt", -4}, {"mst", -7},
                                              {"mdt", -6}, {"pst", -8}, {"pdt", -7}};
    const QByteArray word = takeWord(text);
    if (!text.starts_with('+') && !text.starts_with('-'))
        return named.contains(word) ? std::optional(hours(named[word])) : std::nullopt;
    const int sign = text.front() == '-' ? -1 : 1;
    text.remove_prefix(1);
    const std::string_view hour = takeWhile(text, 2, isDigit);
    takeWhile(text, 1, [](char c) { return c == ':'; });
    const int minute = numberIn(takeWhile(text, 2, isDigit));
    if (hour.empty() || numberIn(hour) > 14 || minute > 59 || (!word.isEmpty() && named.value(word, 1) != 0))
        return std::nullopt;
    return minutes(sign * (numberIn(hour) * 60 + minute));
}

} // namespace

struct DatePattern::Values {
    std::array<int, 6> numbers{1970, 1, 1}; ///< By Part.
    bool isAfterNoon = false;
    std::string_view fraction;
    std::optional<minutes> offset;

    int& operator[](Part part) { return numbers.at(static_cast<size_t>(part)); }
};

std::optional<DatePattern::Token> DatePattern::tokenFor(const QString& letters)
{
    using enum Part;
    static const QHash<QChar, Part> parts{
        {u'y', Year},   {u'Y', Year},   {u'M', Month},    {u'd', Day},  {u'D', Day},  {u'H', Hour}, {u'h', HalfDayHour},
        {u'm', Minute}, {u's', Second}, {u'S', Fraction}, {u'a', AmPm}, {u'z', Zone}, {u'Z', Zone}, {u'X', Zone}};
    if (!parts.contains(letters.front()))
        return std::nullopt;
    const Part part = parts[letters.front()];
    const auto length = static_cast<size_t>(letters.size());
    if (part == Year)
        return length == 2 ? Token{Year, 2, 2} : Token{Year, 4, 4};
    if (part == Month && length > 2)
        return Token{MonthName};
    return Token{part, 1, part == Fraction ? size_t{9} : size_t{2}};
}

Result<DatePattern> DatePattern::compile(const QString& pattern)
{
    static const QRegularExpression piece(uR"('([^']*)'|(([A-SU-Za-z])\3*)|([^'A-SU-Za-z]+|'))"_s);
    DatePattern compiled;
    std::vector<Token>& tokens = compiled.m_tokens;
    for (const QRegularExpressionMatch& match : piece.globalMatch(pattern)) {
        const std::optional<Token> token =
            match.hasCaptured(2)
                ? tokenFor(match.captured(2))
                : Token{.part = Part::Literal, .literal = (match.captured(1) + match.captured(4)).toStdString()};
        if (!token)
            return invalid(tr("The date format %1 has the unknown letter %2.").arg(pattern, match.captured(3)),
                           tr("Write it like dd.MM.yyyy HH:mm:ss."));
        tokens.push_back(*token);
        // With nothing between two numbers, only their length parts them.
        const auto last = std::span(tokens).last(std::min<size_t>(tokens.size(), 2));
        if (last.size() == 2 && last[0].part <= Part::HalfDayHour && last[1].part <= Part::HalfDayHour)
            for (Token& each : last)
                each.fewestDigits = each.mostDigits;
        if (token->part <= Part::Day || token->part == Part::MonthName)
            compiled.m_dateEnd = tokens.size();
    }
    TRY(compiled.check(pattern));
    return compiled;
}

bool DatePattern::has(Part part) const
{
    return std::ranges::find(m_tokens, part, &Token::part) != m_tokens.end();
}

Result<> DatePattern::check(const QString& pattern) const
{
    using enum Part;
    const bool hasMonth = has(Month) || has(MonthName);
    const bool hasHour = has(Hour) || has(HalfDayHour);
    const bool isSeen = has(Year) || hasMonth || has(Day);
    const bool repeats = std::ranges::any_of(m_tokens, [&](const Token& token) {
        return token.part != Literal && std::ranges::count(m_tokens, token.part, &Token::part) > 1;
    });
    if (repeats || (has(Minute) && !hasHour) || (isSeen ? !has(Year) || !hasMonth : !hasHour))
        return invalid(
            tr("The date format %1 needs a year and a month, or is a time alone, and has each part once.").arg(pattern),
            tr("MM is the month, and mm the minute."));
    if (has(HalfDayHour) != has(AmPm))
        return invalid(tr("The date format %1 does not tell morning from afternoon.").arg(pattern),
                       tr("Write HH for 24 hours, or hh with a for AM and PM."));
    return {};
}

bool DatePattern::take(const Token& token, std::string_view& text, Values& values)
{
    using enum Part;
    if (token.part == Literal) {
        const bool fits = text.starts_with(token.literal);
        text.remove_prefix(fits ? token.literal.size() : 0);
        return fits;
    }
    if (token.part == MonthName)
        return (values[Month] = monthNamed(takeWord(text))) != 0;
    if (token.part == Zone)
        return (values.offset = takeOffset(text)).has_value();
    if (token.part == AmPm) {
        const QByteArray word = takeWord(text);
        values.isAfterNoon = word == "pm";
        return word == "am" || word == "pm";
    }
    const std::string_view digits = takeWhile(text, token.mostDigits, isDigit);
    const int number = numberIn(digits);
    if (token.part == Fraction)
        values.fraction = withoutTrailingZeros(digits);
    else if (token.part == HalfDayHour)
        values[Hour] = number >= 1 && number <= 12 ? number % 12 : 24;
    else if (token.part == Year && token.mostDigits == 2) // As POSIX reads them.
        values[Year] = number + (number < 69 ? 2000 : 1900);
    else
        values[token.part] = number;
    return digits.size() >= token.fewestDigits;
}

std::optional<LocalMoment> DatePattern::read(std::string_view text) const
{
    using enum Part;
    Values values;
    for (size_t i = 0; i < m_tokens.size() && (i == 0 || i != m_dateEnd || !text.empty()); ++i)
        if (!take(m_tokens[i], text, values))
            return std::nullopt;
    const year_month_day date = year(values[Year]) / values[Month] / values[Day];
    if (!text.empty() || !date.ok() || values[Hour] > 23 || values[Minute] > 59 || values[Second] > 59)
        return std::nullopt;
    const seconds time =
        hours(values[Hour] + (values.isAfterNoon ? 12 : 0)) + minutes(values[Minute]) + seconds(values[Second]);
    return LocalMoment{{sys_days(date).time_since_epoch() + time - values.offset.value_or(minutes()), values.fraction},
                       values.offset.has_value()};
}

seconds ZoneOffsets::offsetAt(seconds local) const
{
    const QDateTime clock = QDateTime::fromSecsSinceEpoch(local.count(), Qt::UTC);
    return local - seconds(atLocalTime(clock.date(), clock.time(), m_zone).toSecsSinceEpoch());
}

Moment ZoneOffsets::toUtc(Moment local)
{
    const days day = floor<days>(local.seconds);
    const auto [known, isNew] = m_byDay.try_emplace(day.count());
    if (isNew && offsetAt(day) == offsetAt(day + days(1)))
        known->second = offsetAt(day);
    local.seconds -= known->second ? *known->second : offsetAt(local.seconds);
    return local;
}

} // namespace decant
