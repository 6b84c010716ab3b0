// SPDX-License-Identifier: MIT
#include "core/query/Search.h"

#include <algorithm>

namespace decant {
namespace {

/// In letters. What follows is left out, of rows and of searches alike.
constexpr size_t longestWord = 256;

/// Letters whose accent Unicode does not take apart.
const char* plainSpelling(char32_t folded)
{
    constexpr std::array<std::pair<char32_t, const char*>, 9> spellings{{{U'ß', "ss"},
                                                                         {U'æ', "ae"},
                                                                         {U'œ', "oe"},
                                                                         {U'ø', "o"},
                                                                         {U'ł', "l"},
                                                                         {U'đ', "d"},
                                                                         {U'ð', "d"},
                                                                         {U'ħ', "h"},
                                                                         {U'ı', "i"}}};
    const auto* found = std::ranges::find(spellings, folded, &std::pair<char32_t, const char*>::first);
    return found == spellings.end() ? nullptr : found->second;
}

/// Leaves only letters, digits and spaces.
std::string plainLetters(std::string_view text)
{
    QString plain;
    for (const char32_t c : toQString(text).normalized(QString::NormalizationForm_KD).toCaseFolded().toUcs4()) {
        const bool isAccent = c >= 0x300 && c <= 0x36f;
        if (const char* spelling = plainSpelling(c))
            plain += QLatin1String(spelling);
        else if (!isAccent)
            plain +=
                QChar::isLetterOrNumber(c) || QChar::isMark(c) ? QStringView(QChar::fromUcs4(c)) : QStringView(u" ");
    }
    return plain.toStdString();
}

void appendPlainWords(std::string& words, std::string_view text)
{
    size_t length = 0;
    for (const char byte : text) {
        const char c = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + ('a' - 'A')) : byte;
        if ((c < 'a' || c > 'z') && (c < '0' || c > '9') && static_cast<unsigned char>(c) < 0x80) {
            length = 0;
            continue;
        }
        if (length == 0)
            words += ' ';
        const bool continuesLetter = (static_cast<unsigned char>(c) & 0xc0) == 0x80;
        length += continuesLetter ? 0 : 1;
        if (length <= longestWord)
            words += c;
    }
}

} // namespace

void appendWords(std::string& words, std::string_view text)
{
    if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; }))
        appendPlainWords(words, plainLetters(text));
    else
        appendPlainWords(words, text);
}

Result<Search> Search::parse(const QString& text)
{
    std::string words;
    appendWords(words, text.toStdString());
    Search search;
    for (size_t start = 0; start < words.size(); start += search.m_words.back().size()) {
        if (search.m_words.size() == mostWords)
            return invalid(tr("A search takes at most %1 words.").arg(mostWords));
        search.m_words.push_back(words.substr(start, words.find(' ', start + 1) - start));
    }
    return search;
}

bool Search::finds(std::string_view words) const
{
    return std::ranges::all_of(m_words,
                               [&](const std::string& word) { return words.find(word) != std::string_view::npos; });
}

} // namespace decant
