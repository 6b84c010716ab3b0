// SPDX-License-Identifier: MIT
#include "sample/Sketch.h"

#include "sample/Dice.h"

#include <algorithm>
#include <regex>
#include <utility>

namespace sample {

namespace {

constexpr size_t idCount = 30;

struct Sketch {
    bool isKey = false;
    std::string name;
    std::string kind;
    int length = 0;
    std::vector<std::string> values;
    std::string target;

    size_t keyValues() const
    {
        static const std::map<std::string, size_t> counts{{"id", idCount}, {"item", 3}, {"language", 2}};
        return isKey && counts.contains(kind) ? counts.at(kind) : 1;
    }
};

std::vector<Sketch> parse(const std::string& fields)
{
    static const std::regex form(R"((\*?)(\w+):([a-z]+)(\d*)(?:=([^>]*))?(?:>(.*))?)");
    std::vector<Sketch> all;
    for (const std::string& word : split(fields, ' ')) {
        std::smatch match;
        if (!std::regex_match(word, match, form))
            throw std::invalid_argument("This is no sketch of a field: " + word);
        all.push_back({match[1] == "*", match[2], match[3], std::stoi('0' + match[4].str()),
                       match[5].matched ? split(match[5].str(), '/') : std::vector<std::string>(), match[6]});
    }
    return all;
}

Text valueOf(const Sketch& field, size_t place, Dice& dice)
{
    const std::string& kind = field.kind;
    if (!field.values.empty())
        return field.values[dice.below(field.values.size())];
    if (kind == "id" || kind == "ref")
        return padded(100 + (field.isKey ? place : dice.below(idCount)), field.length);
    if (kind == "item")
        return padded((place + 1) * 10, field.length);
    if (kind == "language")
        return std::string(place == 0 ? "DE" : "EN").substr(0, field.length);
    if (kind == "text")
        return (dice.pick({"Nord", "Alpen", "Delta", "Prima", "Süd"}) + dice.pick({"stahl", "tech", "pack"}) + ' ' +
                padded(dice.below(99), 2));
    if (kind == "date" || kind == "change")
        return kind == "change" && dice.below(3) == 0 ? Text() : day(dice.below(1400));
    if (kind == "time")
        return timeOfDay(dice.below(86'400));
    if (kind == "stamp")
        return dice.timestampOn(dice.below(1400));
    if (kind == "digits")
        return "2024" + dice.pick({"01", "05", "11"}) + "14093000";
    if (kind == "amount")
        return money(dice.below(9'999'999));
    if (kind == "quantity")
        return std::to_string(1 + dice.below(250)) + ".000";
    if (kind == "flag")
        return dice.below(8) == 0 ? "true" : "false";
    return padded(1 + dice.below(4), field.length);
}

Property propertyOf(const Sketch& field)
{
    using enum Type;
    static const std::map<std::string, Type> types{{"date", Date},       {"change", Date},    {"time", Time},
                                                   {"stamp", Timestamp}, {"amount", Decimal}, {"quantity", Decimal},
                                                   {"flag", Boolean}};
    const Type type = types.contains(field.kind) ? types.at(field.kind) : String;
    if (type == Decimal)
        return {field.name, field.name, type, 15, field.kind == "amount" ? 2 : 3};
    return {field.name, field.name, type, field.kind == "digits" ? 14 : field.length};
}

Property abapField(const Property& property)
{
    std::string name = property.name;
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
    using enum Type;
    const std::map<Type, Property> fields{
        {Date, rfc::field(name, "DATS", 8)},      {Time, rfc::field(name, "TIMS", 6)},
        {Timestamp, rfc::field(name, "DEC", 15)}, {Boolean, rfc::field(name, "CHAR", 1)},
        {Int32, rfc::field(name, "INT4", 10)},    {Decimal, rfc::field(name, "DEC", property.length, property.scale)}};
    Property field =
        fields.contains(property.type) ? fields.at(property.type) : rfc::field(name, "CHAR", property.length);
    field.label = property.label;
    return field;
}

std::string storedForm(const Text& value, Type type)
{
    if (type == Type::Boolean)
        return value == "true" ? "X" : "";
    std::string text = value.value_or(type == Type::Date ? "00000000" : "");
    if (type == Type::Date || type == Type::Time || type == Type::Timestamp)
        std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
    return text;
}

} // namespace

Dataset sketchedSet(const std::string& name, const std::string& fields)
{
    const std::vector<Sketch> sketches = parse(fields);
    Dataset set;
    set.name = set.label = name;
    set.keyLength = std::ranges::count_if(sketches, &Sketch::isKey);
    std::vector<size_t> strides(sketches.size());
    size_t rows = 1;
    for (size_t column = sketches.size(); column-- > 0;)
        strides[column] = std::exchange(rows, rows * sketches[column].keyValues());
    std::ranges::transform(sketches, std::back_inserter(set.properties), propertyOf);
    set.generate(rows, [sketches, strides](size_t row, size_t column) {
        Dice dice(sketches.size(), row, column);
        return valueOf(sketches[column], row / strides[column] % sketches[column].keyValues(), dice);
    });
    return set;
}

rfc::Table sketchedTable(const std::string& name, const std::string& label, const std::string& fields)
{
    rfc::Table table = asTable(sketchedSet(name, fields), name);
    table.rows.label = label;
    for (size_t column = 0; const Sketch& each : parse(fields)) {
        Property& property = table.rows.properties[column++];
        rfc::Members& attributes = table.attributes[each.name];
        attributes["LOWERCASE"] = each.kind == "text" || each.kind == "language" ? "X" : "";
        attributes["CONVEXIT"] = each.kind == "id" || each.kind == "ref" ? "ALPHA" : "";
        if (each.kind == "item" || each.kind == "number")
            property.internalType = "NUMC";
        if (each.kind == "language")
            property.internalType = "LANG";
        if (each.kind != "amount") {
            property.reference = each.target;
            continue;
        }
        property.internalType = "CURR";
        attributes["REFTABLE"] = split(each.target, '-').front();
        attributes["REFFIELD"] = split(each.target, '-').back();
    }
    return table;
}

rfc::Table asTable(const Dataset& set, const std::string& name)
{
    rfc::Table table;
    table.rows.name = name;
    table.rows.label = set.label;
    table.rows.keyLength = set.keyLength;
    for (const Property& property : set.properties) {
        rfc::Members& attributes = table.attributes[table.rows.properties.emplace_back(abapField(property)).name];
        attributes["LOWERCASE"] = property.type == Type::String ? "X" : "";
        attributes["DOMNAME"] = property.type == Type::Timestamp ? "TZNTSTMPS" : "";
    }
    table.rows.generate(set.size(), [set](size_t row, size_t column) {
        return storedForm(set.value(row, column), set.properties[column].type);
    });
    return table;
}

} // namespace sample
