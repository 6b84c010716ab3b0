// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/transform/Convert.h"
#include "core/transform/DatePattern.h"
#include "core/transform/LookupTable.h"

namespace decant {

/// Takes one column's values through its conversions, and into its type.
class Converter {
public:
    struct Output {
        Value value;
        std::optional<std::string_view> asSent; ///< Where the column cannot hold the value exactly.
        bool isLost = false;                    ///< It is not of the column's type at all.
        std::string_view refusal;               ///< Why the row is to be rejected.

        bool isEmpty() const
        {
            const auto* text = std::get_if<std::string_view>(&value);
            return !asSent && (text ? text->empty() : std::holds_alternative<Null>(value));
        }
    };

    /// `field` is what the column takes, or a blank one. Without a copy, a lookup is left out.
    static Result<Converter> create(const Column& column, const Field& field, Copy* copy);

    /// The output may point into the cells and the arena.
    Result<> convert(const Cell& cell, const Cell& time, Arena& arena, Output& output);
    /// Into the type alone.
    void assign(const Cell& cell, Arena& arena, Output& output) const;

    /// A line about the values that were not found, if there were any.
    QStringList findings() const;

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::string_view tidied(std::string_view text, Arena& arena) const;
    /// Nothing for an empty result.
    Result<std::optional<std::string_view>> translated(std::string_view text, Arena& arena, Output& output);
    /// In a cell's spelling; nothing when the text does not follow the notation.
    std::optional<std::string_view> respelled(std::string_view text, std::string_view time, Arena& arena);
    std::optional<std::string_view> respelledDate(std::string_view text, std::string_view time, Arena& arena);

    QString m_column;
    FieldType m_type = FieldType::Text;
    Conversions m_how;
    std::unordered_map<std::string, std::string, TextHash, std::equal_to<>> m_values;
    std::optional<LookupTable> m_lookup;
    std::optional<DatePattern> m_pattern;
    std::optional<ZoneOffsets> m_zone;
    std::string m_fallback;
    qint64 m_unknownCount = 0;
    QString m_unknownExample;
};

} // namespace decant
