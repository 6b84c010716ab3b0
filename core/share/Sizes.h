// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/RowSink.h"

namespace decant {

/// A cell's exact text, in `spare` unless it is stored as that. Times end at the microsecond. Nothing for NULL.
std::optional<std::string_view> plainCell(const ShownRow& row, size_t index, FieldType type, std::string& spare);

/// How much room a column's values take.
struct Size {
    static constexpr int mostDigits = 38;

    int length = 0; ///< Of text in UTF-16 units, and of a decimal its whole digits.
    int scale = 0;

    void include(std::string_view cell, FieldType type);
    bool holds(const Size& other) const { return length >= other.length && scale >= other.scale; }
    /// With headroom, and at least what the source declares.
    Size roomy(const Field& declared) const;
    bool operator==(const Size&) const = default;
};

inline bool isExact(FieldType type)
{
    return type == FieldType::Decimal || type == FieldType::Duration;
}

/// Measures the rows that it is given.
struct Measure : RowSink {
    std::vector<Column> columns;
    std::vector<Size> sizes;

    void begin(const std::vector<Column>& all) override;
    void add(const ShownRow& row) override;
};

} // namespace decant
