// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sample {

enum class Type { String, Guid, Boolean, Int32, Int64, Decimal, Double, Date, Timestamp, Time, Binary, CaselessString };

/// Nothing is null. Dates are `2024-02-29`, timestamps `2024-02-29T13:05:01Z`, times `13:05:01`, binary is base64.
using Text = std::optional<std::string>;
using Row = std::vector<Text>;

struct Property {
    std::string name;
    std::string label;
    Type type = Type::String;
    int length = 0;
    int scale = 0;
    bool filterable = true;
    bool sortable = true;
    std::string internalType; ///< ServiceNow's.
    std::string reference;    ///< The set whose row it names. In OData, the key there has the same name.
};

/// Of ASCII and Latin-1 letters.
std::string lowerCase(std::string text);

/// Negative, zero or positive, in the order of the type. Null comes first.
int compare(Type type, const Text& a, const Text& b);

/// Rows in key order. They are computed from their number when asked for, and only edited ones are stored.
class Dataset {
public:
    using Generator = std::function<Text(size_t row, size_t column)>;

    std::string name;
    std::string label;
    std::string service; ///< The path of the one OData service that has it, if it is in no other.
    std::vector<Property> properties;
    size_t keyLength = 1; ///< The key is the first properties; 0 for none.
    bool pageable = true;
    bool skippable = true;
    bool countable = true;
    bool tracksChanges = false;
    std::vector<Row> changes; ///< While it does: each row that was replaced or erased, as it was, and each new one.

    /// The generator must give keys in rising order.
    void generate(size_t rows, Generator generator);

    size_t size() const { return m_order ? m_order->size() : m_generated; }
    Text value(size_t position, size_t column) const;
    Row row(size_t position) const;
    std::optional<size_t> columnOf(const std::string& property) const;

    /// The first position whose key, cut to the length of `key`, is not below it or, with `after`, is above it.
    size_t seek(const Row& key, bool after) const;

    /// Replaces the row with this key, or inserts it.
    void put(const Row& row);
    void erase(size_t position, size_t count = 1);

    /// Lets `render` run once for each row, now, and keeps what it gives until a row is edited.
    void prerender(bool v4, const std::function<std::string(size_t)>& render);
    const std::vector<std::string>& prerendered(bool v4) const { return v4 ? m_renderedV4 : m_renderedV2; }

private:
    std::vector<size_t>& editableOrder();

    size_t m_generated = 0;
    Generator m_generator;
    std::vector<Row> m_edited;
    std::optional<std::vector<size_t>> m_order; ///< Row numbers; those of edited rows follow the generated ones.
    std::vector<std::string> m_renderedV2;
    std::vector<std::string> m_renderedV4;
};

} // namespace sample
