// SPDX-License-Identifier: MIT
#include "sample/Http.h"

#include <algorithm>

namespace sample {

std::string jsonString(std::string_view text)
{
    std::string json = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ')
            json.append(c < 16 ? "\\u000" : "\\u001").push_back("0123456789ABCDEF"[c % 16]);
        else
            json.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
    return json + '"';
}

std::string xmlText(std::string_view text)
{
    std::string xml;
    for (const char c : text)
        xml += c == '<' || c == '&' || c == '"' ? "&#" + std::to_string(c) + ';' : std::string(1, c);
    return xml;
}

std::string percentEncoded(std::string_view text)
{
    std::string encoded;
    for (const unsigned char c : text) {
        if (std::isalnum(c))
            encoded += static_cast<char>(c);
        else
            encoded += {'%', "0123456789ABCDEF"[c / 16], "0123456789ABCDEF"[c % 16]};
    }
    return encoded;
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator)
            parts.emplace_back();
        else
            parts.back() += c;
    }
    return parts;
}

size_t parseCount(const std::string& text, const std::string& what)
{
    if (text.empty() || text.size() > 15 || text.find_first_not_of("0123456789") != std::string::npos)
        throw Refusal{400, "Invalid value for " + what};
    return std::stoull(text);
}

} // namespace sample
