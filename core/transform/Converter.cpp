// SPDX-License-Identifier: MIT
#include "core/transform/Converter.h"

#include "core/base/Zones.h"

namespace decant {
namespace {

using Notation = Conversions::Notation;

constexpr std::string_view noBreakSpace = "\u00a0";

bool isDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    return text;
}

std::string_view inCase(std::string_view text, bool isUpper, Arena& arena)
{
    if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; }))
        return arena.keep(viewOf((isUpper ? toQString(text).toUpper() : toQString(text).toLower()).toUtf8()));
    char* const letters = arena.allocate(text.size());
    const char first = isUpper ? 'a' : 'A';
    std::ranges::transform(text, letters,
                           [&](char c) { return c >= first && c < first + 26 ? static_cast<char>(c ^ 0x20) : c; });
    return {letters, text.size()};
}

/// Groups must have three digits, so that 1.5 is never taken for 15.
std::optional<std::string_view> plainNumber(std::string_view text, char decimalSign, Arena& arena)
{
    char* const number = arena.allocate(text.size() + 1);
    size_t size = 0;
    if (text.starts_with('-') || text.ends_with('-'))
        number[size++] = '-';
    if (text.starts_with('-') || text.starts_with('+'))
        text.remove_prefix(1);
    else if (text.ends_with('-') || text.ends_with('+'))
        text.remove_suffix(1);
    text = trimmed(text);
    const size_t sign = std::min(text.find(decimalSign), text.size());
    std::string_view whole = text.substr(0, sign);
    for (bool isFirst = true; !whole.empty(); isFirst = false) {
        const std::string_view digits = whole.substr(0, whole.find_first_not_of("0123456789"));
        whole.remove_prefix(digits.size());
        const bool fits =
            isFirst ? whole.empty() || (!digits.empty() && digits.size() <= 3 && digits[0] != '0') : digits.size() == 3;
        const auto isMark = [&](std::string_view mark) {
            return whole.starts_with(mark) && whole.size() > mark.size();
        };
        static constexpr std::array<std::string_view, 7> marks{".", ",", " ", "'", noBreakSpace, "\u202f", "\u2019"};
        const auto* const mark = std::ranges::find_if(marks, isMark);
        if (!fits || (!whole.empty() && mark == marks.end()))
            return std::nullopt;
        whole.remove_prefix(whole.empty() ? 0 : mark->size());
        size += digits.copy(number + size, digits.size());
    }
    const std::string_view fraction = text.substr(std::min(sign + 1, text.size()));
    if (fraction.empty() ? sign == 0 : !isDigits(fraction))
        return std::nullopt;
    if (!fraction.empty())
        number[size++] = '.';
    return std::string_view(number, size + fraction.copy(number + size, fraction.size()));
}

std::optional<std::string_view> flagIn(std::string_view text)
{
    if (text == "X" || text == "x" || text == "true" || text == "1")
        return "true";
    return text.empty() || text == "-" || text == "false" || text == "0" ? std::optional("false") : std::nullopt;
}

/// Also SAP's six digits, in which 240000 ends a day.
std::optional<Moment> timeIn(std::string_view text)
{
    if (text == "240000" || text == "24:00:00")
        return Moment{std::chrono::days(1)};
    if (text.size() != 6 || !isDigits(text))
        return text.empty() ? Moment() : parseTime(text);
    const std::array clock{text[0], text[1], ':', text[2], text[3], ':', text[4], text[5]};
    return parseTime({clock.data(), clock.size()});
}

std::optional<LocalMoment> withTime(std::optional<LocalMoment> day, std::string_view text)
{
    const std::optional<Moment> time = timeIn(text);
    if (!day || !time || !day->moment.isMidnight())
        return std::nullopt;
    return LocalMoment{{day->moment.seconds + time->seconds, time->fraction}};
}

std::optional<LocalMoment> usualDate(std::string_view text)
{
    if (text.size() == 14 && isDigits(text))
        return withTime(usualDate(text.substr(0, 8)), text.substr(8));
    const std::optional<Moment> moment = parseDateTime(text);
    constexpr size_t dateLength = 10;
    return moment ? std::optional(LocalMoment{*moment, text.find_first_of("Z+-", dateLength) != std::string_view::npos})
                  : std::nullopt;
}

} // namespace

Result<Converter> Converter::create(const Column& column, const Field& field, Copy* copy)
{
    Converter converter;
    const Conversions& how = converter.m_how = column.conversions;
    converter.m_column = column.name;
    // Only a value that was a double at the source is sure to fit one.
    const bool wasDouble = field.type == FieldType::Real || !column.script.isEmpty();
    converter.m_type = column.type == FieldType::Real && !wasDouble ? FieldType::Decimal : column.type;
    Arena arena;
    for (const ValuePair& pair : how.values)
        converter.m_values.emplace(pair.from.toStdString(), pair.to.toStdString());
    if (how.values.empty() && how.lookup.tableId == 0 && how.unknown != Conversions::Unknown::Keep)
        for (const auto* choices : {&field.choices, &field.classChoices})
            for (const Choice& choice : *choices) {
                const std::string value(converter.tidied(choice.value.toStdString(), arena));
                converter.m_values.emplace(value, value);
            }
    if (how.lookup.tableId != 0 && copy) {
        TRY_SET(converter.m_lookup, LookupTable::open(*copy, column));
    }
    if (!how.dateFormat.isEmpty()) {
        TRY_SET(converter.m_pattern, DatePattern::compile(how.dateFormat));
    }
    if (!how.zone.isEmpty()) {
        TRY_SET(const QTimeZone zone, zoneNamed(how.zone));
        converter.m_zone.emplace(zone);
    }
    converter.m_fallback = how.fallback.toStdString();
    if (!how.fallback.isEmpty() &&
        decant::convert(converter.m_fallback, column.type, arena).fit == Converted::Fit::Lost)
        return invalid(
            tr("The default of %1, \"%2\", is not of type %3.").arg(column.name, how.fallback, nameOf(column.type)));
    return converter;
}

void Converter::assign(const Cell& cell, Arena& arena, Output& output) const
{
    output.asSent.reset();
    output.isLost = false;
    output.refusal = {};
    if (!cell.hasValue()) {
        output.value.emplace<Null>();
    } else if (m_type == FieldType::Text && !cell.isEscaped()) {
        output.value.emplace<std::string_view>(cell.text());
    } else {
        const Converted converted = (cell.isEscaped() ? convertEscaped : decant::convert)(cell.text(), m_type, arena);
        output.value = converted.value;
        output.isLost = converted.fit == Converted::Fit::Lost;
        if (converted.fit != Converted::Fit::Exact)
            output.asSent = cell.text();
    }
}

std::string_view Converter::tidied(std::string_view text, Arena& arena) const
{
    if (m_how.trims)
        text = trimmed(text);
    if (m_how.letterCase != Conversions::Case::Keep)
        text = inCase(text, m_how.letterCase == Conversions::Case::Upper, arena);
    // As SAP's ALPHA conversion, which leaves a value with letters alone.
    if (m_how.zeros == Conversions::Zeros::Keep || !isDigits(text))
        return text;
    if (m_how.zeros == Conversions::Zeros::Strip)
        return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
    const size_t width = std::max<size_t>(m_how.width, text.size());
    char* const padded = arena.allocate(width);
    std::ranges::copy(text, std::fill_n(padded, width - text.size(), '0'));
    return {padded, width};
}

Result<std::optional<std::string_view>> Converter::translated(std::string_view text, Arena& arena, Output& output)
{
    if (const auto pair = m_values.find(text); pair != m_values.end())
        return pair->second.empty() ? std::nullopt : std::optional<std::string_view>(pair->second);
    if (text.empty())
        return std::nullopt;
    TRY_SET(const LookupTable::Match* match, m_lookup ? m_lookup->find(text) : nullptr);
    if (match && !match->isAmbiguous)
        return match->text ? std::optional(arena.keep(*match->text)) : std::nullopt;
    if (!match && m_how.unknown != Conversions::Unknown::Reject && m_unknownCount++ == 0)
        m_unknownExample = toQString(text).left(60);
    if (match || m_how.unknown == Conversions::Unknown::Reject) {
        const QString why = match ? tr("The lookup of %1 finds different values for \"%2\".")
                                  : tr("%1 does not know the value \"%2\".");
        output.refusal = arena.keep(why.arg(m_column, toQString(text).left(200)).toStdString());
    }
    return m_how.unknown == Conversions::Unknown::Keep ? std::optional(text) : std::nullopt;
}

std::optional<std::string_view> Converter::respelledDate(std::string_view text, std::string_view time, Arena& arena)
{
    const bool isTimeAlone = m_pattern && !m_pattern->hasDate();
    if (!isTimeAlone && text.find_first_not_of("0.-/: ") == std::string_view::npos) // SAP's zero date, in any format.
        return std::string_view();
    std::optional<LocalMoment> read = m_pattern ? m_pattern->read(text) : usualDate(text);
    if (!m_how.timeField.isEmpty())
        read = withTime(read, time);
    if (!read)
        return std::nullopt;
    // The last day of 9999 stands for "no end", in any zone.
    const bool isOpenEnd = !Moment{read->moment.seconds + std::chrono::days(1)}.isInRange();
    const Moment moment = m_zone && !read->isUtc && !isOpenEnd ? m_zone->toUtc(read->moment) : read->moment;
    if (!moment.isInRange())
        return std::nullopt;
    if (isTimeAlone)
        return formatTime(moment, arena);
    return moment.isMidnight() && m_type != FieldType::DateTime && m_type != FieldType::Time
               ? formatDate(moment, arena)
               : formatDateTime(moment, arena);
}

std::optional<std::string_view> Converter::respelled(std::string_view text, std::string_view time, Arena& arena)
{
    if (m_how.notation == Notation::Flag)
        return flagIn(text);
    if (text.empty())
        return text;
    return m_how.notation == Notation::Date ? respelledDate(text, time, arena)
                                            : plainNumber(text, m_how.notation == Notation::Comma ? ',' : '.', arena);
}

QStringList Converter::findings() const
{
    if (m_unknownCount == 0)
        return {};
    const QString line = m_how.unknown == Conversions::Unknown::Keep
                             ? tr("Unknown values in %1, which are kept: %2, such as \"%3\".")
                             : tr("Unknown values in %1, which are emptied: %2, such as \"%3\".");
    return {line.arg(m_column, formatCount(m_unknownCount), m_unknownExample)};
}

Result<> Converter::convert(const Cell& cell, const Cell& time, Arena& arena, Output& output)
{
    assign({}, arena, output);
    const std::string_view sent =
        cell.isEscaped() ? std::get<std::string_view>(convertEscaped(cell.text(), FieldType::Text, arena).value)
                         : cell.text();
    std::optional<std::string_view> text = cell.hasValue() ? std::optional(tidied(sent, arena)) : std::nullopt;
    if (!m_values.empty() || m_lookup) {
        TRY_SET(text, translated(text.value_or(""), arena, output));
    }
    if (!output.refusal.empty())
        return {};
    if (m_how.notation != Notation::Plain && !cell.isAbsent()) {
        text = respelled(trimmed(text.value_or("")), trimmed(time.text()), arena);
        output.isLost = !text;
        text = text == "" ? std::nullopt : text;
    }
    if (text)
        assign(Cell(*text), arena, output);
    if (output.isLost || cell.isEscaped())
        output.asSent =
            time.text().empty() ? cell.text() : arena.keep(std::string(cell.text()).append(" ").append(time.text()));
    if (!m_fallback.empty() && output.isEmpty())
        assign(Cell(m_fallback), arena, output);
    return {};
}

} // namespace decant
