// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"

#include <QString>

namespace decant {

/// Writes a key as the one text that the copy keeps: its parts joined by `|`, with `|` and `\` escaped by a
/// backslash, `\N` for null and `\E` for empty text. So no key is the empty string.
void appendKeyPart(std::string& text, std::optional<std::string_view> part);

std::string keyText(const Key& key);
Key parseKeyText(std::string_view text);

/// The key at one end of a span; nothing for an open end.
std::optional<Key> keyIn(const QString& end);

/// For messages, like "(4500000001, 10)".
QString describeKeyText(std::string_view text);

} // namespace decant
