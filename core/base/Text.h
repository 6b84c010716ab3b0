// SPDX-License-Identifier: MIT
#pragma once

#include <QCoreApplication>
#include <QString>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string_view>

namespace decant {

using namespace Qt::StringLiterals;

inline QString tr(const char* text)
{
    return QCoreApplication::translate("decant", text);
}

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

inline bool hasLetters(std::string_view text)
{
    return toQString(text).toUpper() != toQString(text).toLower();
}

/// Names of systems, models, tables and columns ignore case.
inline bool sameName(QStringView a, QStringView b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

/// The item called `name`, or null. The exact spelling wins over one that differs in case.
template <class Items>
auto* findNamed(Items& items, QStringView name)
{
    auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end())
        found = std::ranges::find_if(items, [&](const auto& item) { return sameName(item.name, name); });
    return found == items.end() ? nullptr : &*found;
}

template <class Items>
QStringList namesIn(const Items& items)
{
    QStringList names;
    for (const auto& item : items)
        names << item.name;
    return names;
}

/// The stored name of an enumerator. An enum takes part by a function `namesOf(Enum)` that lists them in order.
template <class Enum>
QString nameOf(Enum value)
{
    return QString::fromLatin1(namesOf(value).at(static_cast<size_t>(value)));
}

template <class Enum>
QStringList allNames()
{
    QStringList names;
    for (const char* name : namesOf(Enum{}))
        names << QLatin1String(name);
    return names;
}

template <class Enum>
std::optional<Enum> fromName(QStringView name)
{
    for (size_t i = 0; i < namesOf(Enum{}).size(); ++i)
        if (sameName(nameOf(static_cast<Enum>(i)), name))
            return static_cast<Enum>(i);
    return std::nullopt;
}

/// A count for people to read, with the locale's digit groups.
QString formatCount(qint64 count);

/// Like "0.4 s", "12 s", "3 min 5 s" or "2 h 10 min".
QString formatSeconds(double seconds);

/// Reads a duration like `90s`, `15m`, `1d2h` or `0`.
std::optional<std::chrono::seconds> parseDuration(const QString& text);
QString printDuration(std::chrono::seconds duration);

/// The names in a list as people type or paste it: separated by commas, semicolons, tabs or line breaks.
QStringList splitNames(const QString& list);

/// As a spreadsheet reads one cell between such separators, and never as a formula.
QString spreadsheetCell(QString text, QChar separator);

/// A list for a message: the first few names, and how many more there are.
QString abridged(const QStringList& names);

/// Whether every word of a search occurs in the name or the label, ignoring case. `*` also separates words.
bool matchesSearch(const QString& search, const QString& name, const QString& label);

/// "Did you mean X?" for the candidate nearest to a mistyped name; empty when none is near.
QString suggestName(const QString& typed, const QStringList& candidates);

} // namespace decant
