// SPDX-License-Identifier: MIT
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace decant {

/// Hashes a sequence of tagged parts. Stored rows hold these hashes, so the recipe is part of the copy's format.
class Hash {
public:
    void add(size_t tag, std::string_view bytes)
    {
        m_state = XXH3_64bits_withSeed(bytes.data(), bytes.size(), m_state + tag);
    }

    std::int64_t value() const { return static_cast<std::int64_t>(m_state); }

private:
    std::uint64_t m_state = 0;
};

} // namespace decant
