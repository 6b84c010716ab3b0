// SPDX-License-Identifier: MIT
#include "core/base/Text.h"

#include <QLocale>
#include <QRegularExpression>

#include <numeric>
#include <vector>

namespace decant {
namespace {

qsizetype editDistance(const QString& a, const QString& b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 0; j < b.size(); ++j) {
            const qsizetype best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)});
            diagonal = std::exchange(row[j + 1], best);
        }
    }
    return row.back();
}

} // namespace

QString formatCount(qint64 count)
{
    const QLocale locale;
    return (locale.language() == QLocale::C ? QLocale(QLocale::English) : locale).toString(count);
}

QString formatSeconds(double seconds)
{
    const qint64 whole = qRound64(seconds);
    if (seconds < 10)
        return tr("%1 s").arg(QLocale().toString(seconds, 'f', 1));
    if (whole < 60)
        return tr("%1 s").arg(whole);
    if (whole < 3600)
        return tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
    return tr("%1 h %2 min").arg(whole / 3600).arg(whole % 3600 / 60);
}

namespace {

constexpr std::array durationUnits{std::pair(u'd', 86'400), std::pair(u'h', 3600), std::pair(u'm', 60),
                                   std::pair(u's', 1)};

} // namespace

std::optional<std::chrono::seconds> parseDuration(const QString& text)
{
    static const QRegularExpression parts(
        uR"(^(?:0|(?:(\d{1,9})d)?(?:(\d{1,9})h)?(?:(\d{1,9})m(?:in)?)?(?:(\d{1,9})s)?)$)"_s);
    const QRegularExpressionMatch match = parts.match(text.toLower().remove(u' '));
    if (match.capturedLength() == 0)
        return std::nullopt;
    std::chrono::seconds duration{};
    for (int group = 0; const auto& [letter, seconds] : durationUnits)
        duration += std::chrono::seconds(match.captured(++group).toLongLong() * seconds);
    return duration;
}

QString printDuration(std::chrono::seconds duration)
{
    QString text;
    for (qint64 rest = duration.count(); const auto& [letter, seconds] : durationUnits) {
        if (rest >= seconds)
            text += QString::number(rest / seconds) + letter;
        rest %= seconds;
    }
    return text.isEmpty() ? u"0"_s : text;
}

QStringList splitNames(const QString& list)
{
    static const QRegularExpression separators(uR"(\s*([,\t\r\n\x{feff}]|;(?!v=))\s*)"_s);
    return list.trimmed().split(separators, Qt::SkipEmptyParts);
}

QString spreadsheetCell(QString text, QChar separator)
{
    bool isNumber = false;
    text.toDouble(&isNumber);
    if (!isNumber && !text.isEmpty() && u"=+-@\t\r"_s.contains(text.front()))
        text.prepend(u'\'');
    // Where Excel expects another separator, it splits at that one.
    const bool needsQuotes = std::ranges::any_of(text, [&](QChar c) {
        return c == separator || c == u'\n' || c == u'\r' || (separator != u'\t' && (c == u';' || c == u'"'));
    });
    return needsQuotes || text.startsWith(u'"') ? u'"' + text.replace(u'"', u"\"\""_s) + u'"' : text;
}

QString abridged(const QStringList& names)
{
    constexpr qsizetype most = 8;
    const QString first = names.mid(0, most).join(", ");
    return names.size() <= most ? first : tr("%1 and %2 more").arg(first, formatCount(names.size() - most));
}

bool matchesSearch(const QString& search, const QString& name, const QString& label)
{
    static const QRegularExpression separators(uR"([\s*]+)"_s);
    return std::ranges::all_of(search.split(separators, Qt::SkipEmptyParts), [&](const QString& word) {
        return name.contains(word, Qt::CaseInsensitive) || label.contains(word, Qt::CaseInsensitive);
    });
}

QString suggestName(const QString& typed, const QStringList& candidates)
{
    QString nearest;
    qsizetype best = std::clamp<qsizetype>((typed.size() + 2) / 3, 1, 5) + 1;
    for (const QString& candidate : candidates) {
        if (std::abs(candidate.size() - typed.size()) >= best)
            continue;
        if (const qsizetype distance = editDistance(typed.toLower(), candidate.toLower()); distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : tr("Did you mean %1?").arg(nearest);
}

} // namespace decant
