// SPDX-License-Identifier: MIT
#include "core/sources/json/RowReader.h"

#include <cstring>

namespace decant {
namespace {

std::string_view trimmedToken(json::value& value)
{
    std::string_view token = value.raw_json_token();
    while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ')
        token.remove_suffix(1);
    return token;
}

bool isTemporal(FieldType type)
{
    using enum FieldType;
    return type == Date || type == DateTime || type == Time || type == Duration;
}

} // namespace

RowReader::Member& RowReader::Member::child(std::string_view childName)
{
    auto found = members.find(childName);
    if (found == members.end()) {
        found = members.try_emplace(std::string(childName)).first;
        found->second.name = found->first;
    }
    return found->second;
}

RowReader::RowReader(const std::vector<Place>& places, Dialect dialect)
    : m_width(places.size()), m_dialect(std::move(dialect))
{
    for (size_t i = 0; i < places.size(); ++i) {
        Member* member = &m_row;
        for (const QString& step : places[i].path) {
            if (places[i].type == FieldType::Json && *m_dialect.continuation)
                member->child(step.toStdString() + m_dialect.continuation).isContinuation = true;
            member = &member->child(step.toStdString());
        }
        member->cell = i;
        member->type = places[i].type;
    }
}

Result<RowBatch> RowReader::parse(QByteArray body, const std::function<void(json::document&)>& walk)
{
    if (body.startsWith("\xEF\xBB\xBF"))
        body.remove(0, 3);
    body.reserve(body.size() + static_cast<qsizetype>(simdjson::SIMDJSON_PADDING));
    m_batch = {.width = m_width, .page = std::move(body)};
    m_batch.cells.reserve(m_lastCellCount);
    m_batch.records.reserve(m_lastCellCount / m_width);
    const std::string_view text = viewOf(m_batch.page);
    m_end = text.data() + text.size();

    if (const size_t start = text.find_first_not_of(" \t\r\n"); start != std::string_view::npos && text[start] != '{')
        return fail(tr("The answer is not a JSON object."),
                    tr("Check the address, and that the service can answer in JSON."));
    try {
        json::document document = m_parser.iterate(text, text.size() + simdjson::SIMDJSON_PADDING);
        walk(document);
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
            throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::UTF8_ERROR && text.ends_with('}'))
            return fail(tr("The answer is not valid UTF-8, which JSON must be."));
        return cutOff(tr("A page was cut off before its end, or is not valid JSON."));
    }
    if (!m_continued.empty())
        return fail(
            tr("The service sends only part of a collection (%1).").arg(toQString(std::exchange(m_continued, {}))),
            tr("Leave that field out."));
    m_lastCellCount = m_batch.cells.size();
    return std::move(m_batch);
}

void RowReader::addRow(json::value row)
{
    std::vector<Cell>& cells = m_batch.cells;
    cells.resize(cells.size() + m_width);
    const char* const start = row.raw_json_token().data();
    readMembers(row.get_object(), m_row, std::span(cells).last(m_width));
    const char* next = m_end;
    std::ignore = row.current_location().get(next);
    const std::string_view record(start, next);
    m_batch.records.push_back(record.substr(0, record.rfind('}') + 1));
}

void RowReader::readMembers(json::object object, Member& parent, std::span<Cell> cells)
{
    size_t position = 0;
    for (json::field field : object) {
        Member& member = memberAt(parent, position++, field);
        json::value& value = field.value();
        if (member.cell)
            cells[*member.cell] = readCell(value, member.type, m_dialect.wrapsValues);
        else if (member.isContinuation)
            m_continued = member.name;
        else if (member.members.empty())
            continue;
        else if (value.type() == json::json_type::object)
            readMembers(value.get_object(), member, cells);
        else
            setNull(member, cells);
    }
}

RowReader::Member& RowReader::memberAt(Member& parent, size_t position, json::field& field) const
{
    if (position < parent.lastOrder.size()) {
        Member& expected = *parent.lastOrder[position];
        const char* const raw = field.key().raw();
        const size_t size = expected.name.size();
        if (static_cast<size_t>(m_end - raw) > size && raw[size] == '"' &&
            std::memcmp(raw, expected.name.data(), size) == 0)
            return expected;
    } else {
        parent.lastOrder.resize(position + 1);
    }
    parent.lastOrder[position] = &parent.child(field.unescaped_key());
    return *parent.lastOrder[position];
}

void RowReader::setNull(const Member& member, std::span<Cell> cells)
{
    if (member.cell)
        cells[*member.cell] = Cell::null();
    for (const auto& [name, child] : member.members)
        setNull(child, cells);
}

Cell RowReader::readCell(json::value& value, FieldType type, bool mayBeWrapped)
{
    const std::string_view token = trimmedToken(value);
    if (token == "null" || (m_dialect.emptyIsNull && token == "\"\""))
        return Cell::null();
    if (mayBeWrapped && token == "{") {
        Cell inner;
        for (json::field field : value.get_object())
            if (field.key() == "value")
                inner = readCell(field.value(), type, false);
        return inner;
    }
    if (type == FieldType::Json || token == "{" || token == "[")
        return Cell(minified(simdjson::to_json_string(value)));
    const Cell cell = scalar(value, token);
    return isTemporal(type) ? Cell(m_dialect.respell(cell.text(), type, m_batch.arena)) : cell;
}

std::string_view RowReader::scalarText(json::value& value)
{
    return scalar(value, trimmedToken(value)).text();
}

Cell RowReader::scalar(json::value& value, std::string_view token)
{
    if (!token.starts_with('"')) {
        const bool isNumeric = !token.empty() && std::ranges::all_of(token, [](char c) {
            return (c >= '+' && c <= '9') || c == 'e' || c == 'E';
        });
        if (!isNumeric && token != "true" && token != "false")
            throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
        return Cell(token);
    }
    const std::string_view escaped = token.substr(1, token.size() - 2);
    std::string_view text;
    if (escaped.find('\\') == std::string_view::npos)
        return Cell(escaped);
    return value.get_string().get(text) == simdjson::SUCCESS ? Cell(m_batch.arena.keep(text)) : Cell::escaped(escaped);
}

std::string_view RowReader::minified(std::string_view text)
{
    char* out = m_batch.arena.allocate(text.size() + simdjson::SIMDJSON_PADDING);
    size_t size = 0;
    if (const auto error = simdjson::minify(text.data(), text.size(), out, size))
        throw simdjson::simdjson_error(error);
    return {out, size};
}

} // namespace decant
