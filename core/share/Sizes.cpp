// SPDX-License-Identifier: MIT
#include "core/share/Sizes.h"

#include "core/base/Decimal.h"

namespace decant {

std::optional<std::string_view> plainCell(const ShownRow& row, size_t index, FieldType type, std::string& spare)
{
    constexpr size_t fractionDigits = 6;
    const Value& value = row.value(index);
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        const size_t point =
            type == FieldType::DateTime || type == FieldType::Time ? text->find('.') : std::string_view::npos;
        return point == std::string_view::npos ? *text : text->substr(0, point + 1 + fractionDigits);
    }
    if (value == Value())
        return std::nullopt;
    spare = *row.text(index);
    if (isExact(type) && spare.find_first_of("eE+") != std::string::npos)
        if (const std::optional<Decimal> number = Decimal::parse(spare))
            spare = number->plain();
    return spare;
}

void Size::include(std::string_view cell, FieldType type)
{
    if (isExact(type)) {
        const size_t point = std::min(cell.find('.'), cell.size());
        length = std::max(length, static_cast<int>(point) - (cell.starts_with('-') ? 1 : 0));
        scale = std::max(scale, static_cast<int>(cell.size() - point) - 1);
    } else if (type == FieldType::Text && std::cmp_greater(cell.size(), length)) {
        length = std::max(length, static_cast<int>(toQString(cell).size()));
    }
}

Size Size::roomy(const Field& declared) const
{
    if (isExact(declared.type)) {
        const int fraction = std::max(scale, declared.scale);
        const int wanted = std::max(length + 3, declared.length - declared.scale);
        return {std::max(length, std::min(wanted, mostDigits - fraction)), fraction};
    }
    if (declared.type != FieldType::Text)
        return {};
    return {length <= declared.length && declared.length > 0 ? declared.length : std::max(16, length + (length / 2))};
}

void Measure::begin(const std::vector<Column>& all)
{
    columns = all;
    sizes.assign(all.size(), {});
}

void Measure::add(const ShownRow& row)
{
    std::string spare;
    for (size_t i = 0; i < columns.size(); ++i)
        if (const auto cell = plainCell(row, i, columns[i].type, spare))
            sizes[i].include(*cell, columns[i].type);
}

} // namespace decant
