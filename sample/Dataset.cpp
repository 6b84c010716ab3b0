// SPDX-License-Identifier: MIT
#include "sample/Dataset.h"

#include <algorithm>
#include <numeric>

namespace sample {
namespace {

/// Pads a date or a timestamp to one length, so that text order is time order.
std::string fullInstant(std::string text)
{
    const std::string midnight = "0000-00-00T00:00:00.000000000";
    std::erase(text, 'Z');
    return text + midnight.substr(std::min(text.size(), midnight.size()));
}

} // namespace

std::string lowerCase(std::string text)
{
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if ((byte >= 'A' && byte <= 'Z') || (i > 0 && text[i - 1] == '\xC3' && byte >= 0x80 && byte <= 0x9E))
            text[i] = static_cast<char>(byte + 0x20);
    }
    return text;
}

int compare(Type type, const Text& a, const Text& b)
{
    if (!a || !b)
        return static_cast<int>(a.has_value()) - static_cast<int>(b.has_value());
    if (type == Type::Int32 || type == Type::Int64 || type == Type::Decimal || type == Type::Double) {
        const long double difference = std::stold(*a) - std::stold(*b);
        return static_cast<int>(difference > 0) - static_cast<int>(difference < 0);
    }
    if (type == Type::CaselessString)
        return lowerCase(*a).compare(lowerCase(*b));
    return type == Type::Date || type == Type::Timestamp ? fullInstant(*a).compare(fullInstant(*b)) : a->compare(*b);
}

void Dataset::generate(size_t rows, Generator generator)
{
    m_generated = rows;
    m_generator = std::move(generator);
}

Text Dataset::value(size_t position, size_t column) const
{
    const size_t number = m_order ? m_order->at(position) : position;
    return number < m_generated ? m_generator(number, column) : m_edited.at(number - m_generated).at(column);
}

Row Dataset::row(size_t position) const
{
    Row values;
    for (size_t column = 0; column < properties.size(); ++column)
        values.push_back(value(position, column));
    return values;
}

std::optional<size_t> Dataset::columnOf(const std::string& property) const
{
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<size_t>(found - properties.begin());
}

size_t Dataset::seek(const Row& key, bool after) const
{
    size_t low = 0;
    for (size_t high = size(); low < high;) {
        const size_t middle = std::midpoint(low, high);
        int order = 0;
        for (size_t column = 0; order == 0 && column < std::min(key.size(), keyLength); ++column)
            order = compare(properties[column].type, value(middle, column), key[column]);
        if (order < 0 || (order == 0 && after))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::vector<size_t>& Dataset::editableOrder()
{
    m_renderedV2.clear();
    m_renderedV4.clear();
    if (!m_order) {
        m_order.emplace(m_generated);
        std::iota(m_order->begin(), m_order->end(), 0);
    }
    return *m_order;
}

void Dataset::put(const Row& row)
{
    const size_t end = seek(row, true);
    const bool exists = keyLength > 0 && seek(row, false) < end;
    if (tracksChanges)
        changes.push_back(exists ? this->row(end - 1) : row);
    std::vector<size_t>& order = editableOrder();
    const size_t number = m_generated + m_edited.size();
    m_edited.push_back(row);
    if (exists)
        order[end - 1] = number;
    else
        order.insert(order.begin() + static_cast<std::ptrdiff_t>(end), number);
}

void Dataset::erase(size_t position, size_t count)
{
    for (size_t i = 0; tracksChanges && i < count; ++i)
        changes.push_back(row(position + i));
    std::vector<size_t>& order = editableOrder();
    const auto first = order.begin() + static_cast<std::ptrdiff_t>(position);
    order.erase(first, first + static_cast<std::ptrdiff_t>(count));
}

void Dataset::prerender(bool v4, const std::function<std::string(size_t)>& render)
{
    std::vector<std::string> rows;
    rows.reserve(size());
    for (size_t position = 0; position < size(); ++position)
        rows.push_back(render(position));
    (v4 ? m_renderedV4 : m_renderedV2) = std::move(rows);
}

} // namespace sample
