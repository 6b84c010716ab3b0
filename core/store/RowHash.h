// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Decimal.h"
#include "core/base/Hash.h"
#include "core/base/Value.h"

#include <QtEndian>
#include <array>
#include <bit>

namespace decant {

/// A row's `_hash`.
class RowHash {
public:
    void add(const Value& value)
    {
        const auto addBits = [&](auto number) {
            const auto bytes = std::bit_cast<std::array<char, 8>>(qToLittleEndian(std::bit_cast<quint64>(number)));
            m_hash.add(value.index(), {bytes.data(), bytes.size()});
        };
        if (const auto* text = std::get_if<std::string_view>(&value))
            m_hash.add(value.index(), *text);
        else if (const auto* integer = std::get_if<std::int64_t>(&value))
            addBits(*integer);
        else if (const auto* real = std::get_if<double>(&value))
            addBits(*real);
        else if (const auto* blob = std::get_if<Blob>(&value))
            m_hash.add(value.index(), blob->bytes);
        else
            m_hash.add(value.index(), "");
    }

    /// Servers vary in trailing zeros, which is no change.
    void addAsSent(std::string_view text)
    {
        const std::optional<Decimal> number = Decimal::parse(text);
        m_hash.add(std::variant_size_v<Value>, number ? number->canonical() : std::string(text));
    }

    std::int64_t value() const { return m_hash.value(); }

private:
    Hash m_hash;
};

} // namespace decant
