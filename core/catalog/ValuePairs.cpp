// SPDX-License-Identifier: MIT
#include "core/catalog/ValuePairs.h"

#include <QRegularExpression>

namespace decant {
namespace {

/// The lines that are not empty, by their number.
std::map<int, QStringList> cellsOf(const QString& text, QChar separator)
{
    const QRegularExpression cell(uR"~(\G(?: *"((?:[^"]++|"")*+)" *|([^%1\n]*+))(%1|\n))~"_s.arg(separator));
    std::map<int, QStringList> lines;
    QStringList cells;
    int number = 1;
    for (const QRegularExpressionMatch& match : cell.globalMatch(text + u'\n')) {
        cells << (match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"") : match.captured(2).trimmed());
        if (match.capturedView(3) != u"\n")
            continue;
        while (cells.size() > 2 && cells.last().isEmpty())
            cells.removeLast();
        if (!cells.join(QString()).isEmpty())
            lines[number] = cells;
        cells.clear();
        ++number;
    }
    return lines;
}

Result<std::vector<ValuePair>> pairsOf(const std::map<int, QStringList>& lines)
{
    std::vector<ValuePair> pairs;
    QHash<QString, QString> known;
    for (const auto& [number, cells] : lines) {
        if (cells.size() != 2)
            return invalid(tr("Line %1 of the value map does not have two values.").arg(number),
                           tr("Part them by a tab, a semicolon, a comma or =, the same in each line."));
        if (known.value(cells[0], cells[1]) != cells[1])
            return invalid(tr("The value map gives \"%1\" both as \"%2\" and as \"%3\".")
                               .arg(cells[0], known[cells[0]], cells[1]));
        if (!known.contains(cells[0]))
            pairs.push_back({cells[0], cells[1]});
        known.insert(cells[0], cells[1]);
    }
    return pairs;
}

} // namespace

Result<std::vector<ValuePair>> readValuePairs(const QString& text)
{
    const QString lines = QString(text).remove(QChar::ByteOrderMark).replace("\r\n", "\n").replace(u'\r', u'\n');
    std::optional<std::map<int, QStringList>> nearest;
    for (const QChar separator : u"\t;=,"_s) {
        const std::map<int, QStringList> cells = cellsOf(lines, separator);
        if (std::ranges::all_of(cells, [](const auto& line) { return line.second.size() == 2; }))
            return pairsOf(cells);
        if (!nearest && (cells.begin()->second.size() > 1 || separator == u','))
            nearest = cells;
    }
    return pairsOf(*nearest);
}

QString printValuePairs(const std::vector<ValuePair>& pairs)
{
    const auto cell = [](QString text) {
        const bool isPlain = text == text.simplified() && !text.startsWith(u'"');
        return isPlain ? text : u'"' + text.replace(u'"', u"\"\""_s) + u'"';
    };
    QString text;
    for (const ValuePair& pair : pairs)
        text += cell(pair.from) + u'\t' + cell(pair.to) + u'\n';
    return text;
}

} // namespace decant
