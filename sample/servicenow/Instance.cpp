// SPDX-License-Identifier: MIT
#include "sample/servicenow/Instance.h"

#include "sample/Dice.h"

#include <algorithm>
#include <stdexcept>

namespace sample::servicenow {
namespace {

/// Starts a metadata table anew. Its access rules stay.
Dataset& cleared(Instance& instance, const std::string& name, const std::vector<std::string>& columns)
{
    if (!instance.find(name))
        instance.tables.emplace_back().rows.name = name;
    Dataset& rows = instance.table(name).rows;
    rows = {};
    rows.name = rows.label = name;
    rows.properties = {column("sys_id", "Sys ID", "GUID")};
    for (const std::string& each : columns)
        rows.properties.push_back(column(each, each, "string"));
    return rows;
}

void append(Dataset& rows, const std::vector<std::string>& values)
{
    Row row{padded(rows.size(), 32)};
    for (const std::string& value : values)
        row.push_back(value.empty() ? Text() : value);
    rows.put(row);
}

} // namespace

Property column(const std::string& name, const std::string& label, const std::string& internalType,
                const std::string& reference)
{
    static const std::set<std::string> numbers{"integer", "longint", "decimal", "currency", "float"};
    return {.name = name,
            .label = label,
            .type = numbers.contains(internalType) ? Type::Decimal : Type::CaselessString,
            .length = internalType == "string" ? 100 : 40,
            .internalType = internalType,
            .reference = reference};
}

std::string sysId(size_t row, size_t rows, std::uint64_t salt)
{
    Dice dice(salt, row, 0);
    const std::uint64_t step = UINT64_MAX / std::max<size_t>(rows, 1);
    std::string id;
    for (const std::uint64_t half : {step * row + dice.below(step), dice.below(UINT64_MAX) * 251})
        for (int shift = 60; shift >= 0; shift -= 4)
            id += "0123456789abcdef"[(half >> shift) % 16];
    return id;
}

const Table* Instance::find(const std::string& name) const
{
    const auto found = std::ranges::find_if(tables, [&](const Table& each) { return each.rows.name == name; });
    return found == tables.end() ? nullptr : &*found;
}

Table& Instance::table(const std::string& name)
{
    for (Table& each : tables)
        if (each.rows.name == name)
            return each;
    throw std::out_of_range("There is no table " + name);
}

void Instance::describeTables()
{
    Dataset& objects = cleared(*this, "sys_db_object", {"name", "label", "super_class.name"});
    Dataset& dictionary =
        cleared(*this, "sys_dictionary",
                {"name", "element", "internal_type", "column_label", "max_length", "reference", "display"});
    Dataset& choices =
        cleared(*this, "sys_choice", {"name", "element", "value", "label", "language", "inactive", "sequence"});
    Dataset& views = cleared(*this, "sys_db_view", {"name", "label"});
    Dataset& viewTables = cleared(*this, "sys_db_view_table", {"view.name", "table", "variable_prefix"});
    Dataset& rotations = cleared(*this, "sys_table_rotation", {"name"});

    for (const Table& each : tables) {
        const std::string& name = each.rows.name;
        for (const auto& [prefix, part] : each.viewOf)
            append(viewTables, {name, part, prefix});
        if (!each.viewOf.empty()) {
            append(views, {name, each.rows.label});
            continue;
        }
        append(objects, {name, each.rows.label, each.parent});
        append(dictionary, {name, "", "collection", "", "", "", "false"});
        const Table* parent = find(each.parent);
        for (const Property& property : each.rows.properties)
            if (!parent || property.name == "sys_id" || !parent->rows.columnOf(property.name))
                append(dictionary,
                       {name, property.name, property.internalType, property.label, std::to_string(property.length),
                        property.reference, property.name == each.displayField ? "true" : "false"});
        for (const Choice& choice : each.choices)
            append(choices, {name, choice.element, choice.value, choice.label, choice.language, "false",
                             std::to_string(choices.size())});
        if (each.isRotated)
            append(rotations, {name});
    }
}

} // namespace sample::servicenow
