// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Hash.h"
#include "core/base/RowBatch.h"

#include <unordered_set>

namespace decant {

/// Notices a page that came before, which is how a service shows that it ignores a paging option.
class Repeats {
public:
    /// Rows are told apart by these cells, or by all when there are none.
    explicit Repeats(std::vector<size_t> keyCells) : m_keyCells(std::move(keyCells)) {}

    bool sawBefore(const RowBatch& rows)
    {
        Hash hash;
        for (size_t i = 0; i < rows.size(); ++i) {
            const std::span<const Cell> row = rows.row(i);
            for (size_t part = 0; part < (m_keyCells.empty() ? row.size() : m_keyCells.size()); ++part)
                hash.add(part, row[m_keyCells.empty() ? part : m_keyCells[part]].text());
        }
        return rows.size() > 0 && !m_seen.insert(hash.value()).second;
    }

private:
    std::vector<size_t> m_keyCells;
    std::unordered_set<std::int64_t> m_seen;
};

} // namespace decant
