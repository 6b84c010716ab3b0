// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/Choices.h"

#include <QSet>

namespace decant::servicenow {
namespace {

QHash<QString, std::vector<Record>> groupedBy(const QString& field, const std::vector<Record>& rows)
{
    QHash<QString, std::vector<Record>> groups;
    for (const Record& row : rows)
        groups[row[field]].push_back(row);
    return groups;
}

} // namespace

void rankChoices(std::vector<Record>& rows, const QString& language)
{
    std::erase_if(rows, [](const Record& row) { return row["value"].isEmpty() || row["label"].isEmpty(); });
    std::ranges::stable_sort(rows, {}, [&](const Record& row) {
        return std::tuple(row["language"] != language, row["inactive"] == "true", row["sequence"].toInt());
    });
}

void setChoices(Entity& entity, const QHash<QString, Record>& definitions, const std::vector<Record>& rows)
{
    const auto byElement = groupedBy(u"element"_s, rows);
    for (Field& field : entity.fields) {
        const Record& definition = definitions[field.name];
        const bool borrows = !definition["choice_table"].isEmpty() && !definition["choice_field"].isEmpty();
        QSet<QString> seen;
        for (const Record& row : byElement[borrows ? definition["choice_field"] : field.name]) {
            const bool applies =
                borrows ? row["name"] == definition["choice_table"] : entity.lineage.contains(row["name"]);
            if (applies && !seen.contains(row["value"])) {
                seen.insert(row["value"]);
                field.choices.push_back({row["value"], row["label"]});
            }
        }
    }
}

void setClassChoices(Entity& entity, const std::vector<QStringList>& chains, const std::vector<Record>& rows)
{
    const auto byTable = groupedBy(u"name"_s, rows);
    for (const QStringList& chain : chains) {
        std::vector<Record> nearestFirst;
        for (const QString& owner : chain)
            std::ranges::copy(byTable[owner], std::back_inserter(nearestFirst));
        QSet<QString> seen;
        for (const Record& row : nearestFirst) {
            Field* field = findNamed(entity.fields, row["element"]);
            const QString key = row["element"] + u' ' + row["value"];
            if (field && !seen.contains(key) &&
                std::ranges::count(field->choices, Choice{row["value"], row["label"]}) == 0)
                field->classChoices.push_back({row["value"], row["label"], chain.first()});
            seen.insert(key);
        }
    }
}

} // namespace decant::servicenow
