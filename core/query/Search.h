// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <string>
#include <vector>

namespace decant {

/// Appends each run of letters and digits after a space, without case and accents. Search indexes hold these words, so
/// the recipe is part of the copy's format.
void appendWords(std::string& words, std::string_view text);

/// Finds the rows in whose text each of its words starts a word.
class Search {
public:
    static constexpr size_t mostWords = 64;

    static Result<Search> parse(const QString& text);

    const std::vector<std::string>& words() const { return m_words; }
    bool isEmpty() const { return m_words.empty(); }
    /// Takes what appendWords made of a row.
    bool finds(std::string_view words) const;

private:
    std::vector<std::string> m_words; ///< Each with its space.
};

} // namespace decant
