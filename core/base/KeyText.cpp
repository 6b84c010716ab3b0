// SPDX-License-Identifier: MIT
#include "core/base/KeyText.h"

#include "core/base/Text.h"

#include <QStringList>

namespace decant {

void appendKeyPart(std::string& text, std::optional<std::string_view> part)
{
    if (!text.empty())
        text += '|';
    if (!part || part->empty()) {
        text += part ? "\\E" : "\\N";
        return;
    }
    for (const char c : *part) {
        if (c == '|' || c == '\\')
            text += '\\';
        text += c;
    }
}

std::string keyText(const Key& key)
{
    std::string text;
    for (const auto& part : key)
        appendKeyPart(text, part);
    return text;
}

Key parseKeyText(std::string_view text)
{
    Key key{""};
    for (size_t i = 0; i < text.size(); ++i) {
        const bool escaped = text[i] == '\\' && i + 1 < text.size();
        const char c = text[escaped ? ++i : i];
        if (!escaped && c == '|')
            key.emplace_back("");
        else if (escaped && c == 'N')
            key.back().reset();
        else if (key.back() && (!escaped || c != 'E'))
            key.back()->push_back(c);
    }
    return key;
}

std::optional<Key> keyIn(const QString& end)
{
    return end.isEmpty() ? std::nullopt : std::optional(parseKeyText(end.toStdString()));
}

QString describeKeyText(std::string_view text)
{
    QStringList parts;
    for (const auto& part : parseKeyText(text))
        parts << (part ? toQString(*part) : u"NULL"_s);
    return parts.size() == 1 ? parts.first() : u'(' + parts.join(", ") + u')';
}

} // namespace decant
