// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// Appends UTF-8 text as a JSON string, for rows, which are too many for QJsonDocument.
inline void appendJsonString(std::string& json, std::string_view text)
{
    constexpr std::string_view hex = "0123456789abcdef";
    json += '"';
    for (const char c : text) {
        if (c == '"' || c == '\\')
            json += {'\\', c};
        else if (static_cast<unsigned char>(c) < 0x20)
            json += {'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15]};
        else
            json += c;
    }
    json += '"';
}

} // namespace decant
