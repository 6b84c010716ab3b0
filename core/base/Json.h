// SPDX-License-Identifier: MIT
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace decant {

/// Appends UTF-8 text as a JSON string, for rows, which are too many for QJsonDocument.
inline void appendJsonString(std::string& json, std::string_view text)
{
    constexpr std::string_view hex = "0123456789abcdef";
    json += '"';
    while (true) {
        const auto* special =
            std::ranges::find_if(text, [](unsigned char c) { return c < 0x20 || c == '"' || c == '\\'; });
        json.append(text.begin(), special);
        if (special == text.end())
            break;
        if (const char c = *special; c == '"' || c == '\\')
            json += {'\\', c};
        else
            json += {'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15]};
        text = {special + 1, text.end()};
    }
    json += '"';
}

} // namespace decant
