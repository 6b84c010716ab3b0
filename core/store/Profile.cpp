// SPDX-License-Identifier: MIT
#include "core/store/Profile.h"

#include "core/base/Decimal.h"
#include "core/store/RowSink.h"

#include <QLocale>

#include <cmath>
#include <map>

namespace decant {
namespace {

using sqlite::Statement;
using Bars = std::vector<Profile::Bar>;

constexpr size_t mostValuesShown = 12;
constexpr size_t mostBars = 31;
constexpr size_t longestLabel = 200;

void keepIfFrequent(Bars& bars, std::string_view text, qint64 count)
{
    const auto place = std::ranges::find_if(bars, [&](const Profile::Bar& bar) { return bar.count < count; });
    if (place != bars.end() || bars.size() < mostValuesShown)
        bars.insert(place, {toQString(text.substr(0, longestLabel)), count});
    bars.resize(std::min(bars.size(), mostValuesShown));
}

/// Counts dates by century, decade, year, month, day, hour and minute at once, for as long as each gives few bars.
class Periods {
public:
    explicit Periods(FieldType type)
    {
        for (const size_t length :
             type == FieldType::Time ? std::vector<size_t>{2, 5} : std::vector<size_t>{1, 2, 3, 4, 7, 10, 13, 16})
            m_byLength[length];
    }

    /// In rising order.
    void add(std::string_view text, qint64 count)
    {

        for (auto& [length, periods] : m_byLength) {
            if (periods.empty() || periods.back().first != text.substr(0, length))
                periods.emplace_back(text.substr(0, length), 0);
            periods.back().second += count;
        }
        std::erase_if(m_byLength, [](const auto& each) { return each.second.size() > mostBars; });
    }

    Bars finest(FieldType type) const
    {
        Bars bars;
        const auto& [length, periods] = *m_byLength.rbegin();
        const bool isHour = type == FieldType::Time ? length == 2 : length == 13;
        for (const auto& [start, count] : periods)
            bars.push_back({isHour ? toQString(start) + ":00" : toQString(start).leftJustified(4, u'x'), count});
        return bars;
    }

private:
    std::map<size_t, std::vector<std::pair<std::string, qint64>>> m_byLength;
};

/// In about ten ranges, with round ends.
Result<Bars> numberRanges(sqlite::Database& database, const QString& rows, const QString& name, double lowest,
                          double highest)
{
    const double rough = (highest - lowest) / 10;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double step = power * 10;
    for (const double factor : {5, 2, 1})
        step = power * factor * 1.5 >= rough ? power * factor : step;
    const double start = std::floor(lowest / step) * step;
    const auto edge = [&](qint64 index) {
        return toQString(plainText(QString::number(start + static_cast<double>(index) * step, 'g', 14).toDouble()));
    };

    Bars bars;
    TRY_SET(Statement values,
            database.prepare(u"SELECT %1 + 0.0 FROM (SELECT %1 FROM %2) WHERE %1 NOT NULL"_s.arg(name, rows)));
    TRY(values.forEach([&](const Statement& row) {
        const double place = (std::get<double>(row.value(0)) - start) / step;
        const auto index = static_cast<qint64>(std::clamp(place + 1e-9, 0.0, 30.0));
        for (qint64 next = std::ssize(bars); next <= index; ++next)
            bars.push_back({tr("%1 to under %2").arg(edge(next), edge(next + 1))});
        ++bars[index].count;
    }));
    return bars;
}

} // namespace

QString Profile::text() const
{
    QString all = (isSample ? tr("Of the first %1 rows, %2 are empty (%3%).") : tr("Of %1 rows, %2 are empty (%3%)."))
                      .arg(formatCount(rows), formatCount(empty), QLocale().toString(emptyShare() * 100, 'f', 1));
    all += u' ' + tr("Distinct values: %1.").arg(formatCount(distinct));
    return distinct > 0 ? all + u' ' + tr("They range from %1 to %2.").arg(lowest, highest) : all;
}

Result<Profile> profileOf(sqlite::Database& database, const QString& rows, const Column& column)
{
    const QString name = sqlite::quoted(column.name);
    const FieldType type = column.type;
    const bool isDate = type == FieldType::Date || type == FieldType::DateTime || type == FieldType::Time;
    Profile profile;
    Periods periods(type);
    std::string last;
    TRY_SET(Statement groups, database.prepare(u"SELECT %1, count(*) FROM %2 GROUP BY 1 ORDER BY 1"_s.arg(name, rows)));
    TRY(groups.forEach([&](const Statement& group) {
        const qint64 count = group.integer(1);
        std::string text = exactText(group.value(0), type, {}).value_or("");
        profile.rows += count;
        if (text.empty()) {
            profile.empty += count;
            return;
        }
        if (++profile.distinct == 1)
            profile.lowest = toQString(text.substr(0, longestLabel));
        keepIfFrequent(profile.bars, text, count);
        if (isDate)
            periods.add(text, count);
        last = std::move(text);
    }));
    profile.highest = toQString(last.substr(0, longestLabel));
    if (std::cmp_less_equal(profile.distinct, mostValuesShown))
        return profile;

    const double lowest = profile.lowest.toDouble();
    const double highest = profile.highest.toDouble();
    profile.isHistogram = isDate || (isNumber(type) && std::isnormal((highest - lowest) / 100));
    if (profile.isHistogram) {
        TRY_SET(profile.bars, isDate ? periods.finest(type) : numberRanges(database, rows, name, lowest, highest));
    }
    return profile;
}

} // namespace decant
