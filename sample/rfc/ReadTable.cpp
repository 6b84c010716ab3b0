// SPDX-License-Identifier: MIT
#include "sample/rfc/ReadTable.h"

#include "sample/Dice.h"
#include "sample/rfc/Where.h"

#include <algorithm>
#include <random>

namespace sample::rfc {

namespace {

size_t unitsIn(std::string_view text)
{
    return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80; }) +
           std::ranges::count_if(text, [](unsigned char c) { return c >= 0xF0; });
}

/// Escaped, and of the field's length.
std::string filled(const std::string& stored, const Property& property)
{
    std::string text = stored;
    const size_t length = property.length;
    if (property.type == Type::String) {
        text.resize(property.internalType == "RAW" || property.internalType == "FLTP" ? std::min(length, text.size())
                                                                                      : text.size());
        return xmlText(text.append(length - std::min(length, unitsIn(text)), ' '));
    }
    text = text.starts_with('-') ? text.substr(1) + '-' : text + ' ';
    if (text.size() > length && text.ends_with(' '))
        text.pop_back();
    return text.size() > length ? '*' + text.substr(text.size() - length + 1)
                                : std::string(length - text.size(), ' ') + text;
}

/// As a user with German settings would see it.
std::string formatted(const std::string& text, const Property& property)
{
    if (property.internalType == "DATS")
        return text.substr(6) + '.' + text.substr(4, 2) + '.' + text.substr(0, 4);
    std::string shown = text;
    if (property.type != Type::String)
        std::ranges::replace(shown, '.', ',');
    return xmlText(shown);
}

std::vector<size_t> columnsFor(const Dataset& set, const Arguments& arguments, bool isDelimited)
{
    std::vector<size_t> columns;
    for (const Members& asked : arguments.rows("FIELDS")) {
        const std::optional<size_t> column = set.columnOf(asked.at("FIELDNAME"));
        if (!column)
            throw Fault{"TABLE_WITHOUT_DATA", "The table has no such field"};
        const std::string& type = set.properties[*column].internalType;
        if ((type == "STRG" && !isDelimited) || type == "RSTR")
            throw Fault{"", "ASSIGN_CASTING_ILLEGAL_CAST"};
        if (type != "SSTR" || isDelimited)
            columns.push_back(*column);
    }
    return columns;
}

std::vector<size_t> positionsFor(const Backend& backend, const Dataset& set, const Arguments& arguments, bool isSorted)
{
    const size_t skip = std::stoul('0' + arguments.value("ROWSKIPS"));
    const size_t count = std::stoul('0' + arguments.value("ROWCOUNT"));
    if (count > 0 && skip % count != 0)
        throw Fault{"", "ROWSKIPS must be a multiple of ROWCOUNT"};
    const odata::Expression filter = parseOptions(arguments.rows("OPTIONS"), set);
    const bool shuffles = backend.quirks.shuffles && !isSorted;
    std::vector<size_t> found;
    for (auto [position, end] = filter.bounds(set);
         position < end && (shuffles || count == 0 || found.size() < skip + count); ++position)
        if (filter.matches(set, position))
            found.push_back(position);
    if (shuffles)
        std::ranges::shuffle(found, std::mt19937(backend.calls));
    found.erase(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(std::min(skip, found.size())));
    found.resize(count > 0 ? std::min(count, found.size()) : found.size());
    return found;
}

std::string linesXml(const Table& table, const std::vector<size_t>& positions, const std::vector<size_t>& columns,
                     const std::string& delimiter, bool isDelimited)
{
    const Dataset& set = table.rows;
    std::string xml;
    for (const size_t position : positions) {
        xml += isDelimited ? "<item><LINE>" : "<item><WA>";
        for (const size_t column : columns) {
            xml += column == columns.front() ? "" : delimiter;
            if (!table.prerendered.empty() && !isDelimited)
                xml += table.prerendered[(position * set.properties.size()) + column];
            else
                xml += (isDelimited ? formatted : filled)(set.value(position, column).value_or(""),
                                                          set.properties[column]);
        }
        xml.resize(xml.find_last_not_of(' ') + 1);
        xml += isDelimited ? "</LINE></item>" : "</WA></item>";
    }
    return xml;
}

const Table& readable(const Backend& backend, const std::string& function, const std::string& name)
{
    const Table* table = backend.find(name);
    if (!table || table->isStructure)
        throw Fault{table ? "TABLE_WITHOUT_DATA" : "TABLE_NOT_AVAILABLE", "This is no table"};
    if (table->isClosed)
        throw Fault{"NOT_AUTHORIZED", "No authorization to display this table"};
    if (function == "RFC_READ_TABLE" && std::ranges::count(table->rows.properties, "FLTP", &Property::internalType) > 0)
        throw Fault{"", "ASSIGN_BASE_WRONG_ALIGNMENT"};
    return *table;
}

} // namespace

void Table::prerender()
{
    for (size_t position = 0; position < rows.size(); ++position)
        for (size_t column = 0; column < rows.properties.size(); ++column)
            prerendered.push_back(filled(rows.value(position, column).value_or(""), rows.properties[column]));
}

bool isTableReader(const std::string& function)
{
    return function == "RFC_READ_TABLE" || function == "BBP_RFC_READ_TABLE" || function == "/BODS/RFC_READ_TABLE2";
}

Results readTable(const Backend& backend, const std::string& function, const Arguments& arguments, size_t& values)
{
    const Table& table = readable(backend, function, arguments.value("QUERY_TABLE"));
    const bool isNew = function == "RFC_READ_TABLE" && !backend.quirks.isOld;
    const bool isDelimited = isNew && arguments.value("USE_ET_DATA_4_RETURN") == "X";
    const std::vector<size_t> columns = columnsFor(table.rows, arguments, isDelimited);
    const std::string delimiter = arguments.value("DELIMITER");
    std::vector<Members> layout;
    size_t width = 0;
    for (const size_t column : columns) {
        const Property& property = table.rows.properties[column];
        width += layout.empty() ? 0 : unitsIn(delimiter);
        layout.push_back(
            {{"FIELDNAME", property.name}, {"OFFSET", padded(width, 6)}, {"LENGTH", padded(property.length, 6)}});
        width += property.length;
    }
    Results results{{"FIELDS", tableXml(layout)}, {"DATA", ""}, {"ET_DATA", ""}};
    std::string target = isDelimited ? "ET_DATA" : "DATA";
    for (const size_t size :
         function.ends_with('2') ? std::vector<size_t>{30'000, 8192, 2048, 512, 128} : std::vector<size_t>()) {
        results["TBLOUT" + std::to_string(size)];
        target = width <= size ? "TBLOUT" + std::to_string(size) : target;
    }
    if (target == "DATA" && width > 512)
        throw Fault{"DATA_BUFFER_EXCEEDED", "The selected fields do not fit"};
    const bool isSorted = isNew && arguments.value("GET_SORTED") == "X" && !backend.quirks.ignoresSorted;
    const std::vector<size_t> positions = positionsFor(backend, table.rows, arguments, isSorted);
    values = positions.size() * columns.size();
    if (isDelimited || !backend.quirks.fillsOnlyEtData)
        results[target] = linesXml(table, positions, columns, xmlText(delimiter), isDelimited);
    return results;
}

} // namespace sample::rfc
