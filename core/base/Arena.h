// SPDX-License-Identifier: MIT
#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <string_view>

namespace decant {

/// Holds a batch's derived text without an allocation per cell. Views stay valid when the arena is moved.
class Arena {
public:
    char* allocate(size_t size) { return static_cast<char*>(m_memory->allocate(std::max<size_t>(size, 1), 1)); }

    std::string_view keep(std::string_view text)
    {
        char* copy = allocate(text.size());
        std::ranges::copy(text, copy);
        return {copy, text.size()};
    }

    void clear() { m_memory->release(); }

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> m_memory =
        std::make_unique<std::pmr::monotonic_buffer_resource>(size_t{16} * 1024);
};

} // namespace decant
