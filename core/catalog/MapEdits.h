// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

/// The changes that a user makes to a transform map.
namespace decant {

QStringList mappableFields(const Entity& entity);

/// Points a column at a field, in place of a constant or a script. With another field a copy takes that one's type.
Result<> remap(Column& column, const Entity& entity, const QString& field);
void setConstant(Column& column, const QString& constant);
/// The column takes the type that a newly chosen notation gives.
void setConversions(Column& column, Conversions conversions, const Entity& entity);
/// Adds a column for the field, or one that takes nothing, before this place or at the end for -1.
Result<> insertColumn(Table& table, const Entity& entity, const QString& field, std::ptrdiff_t index);
/// Refuses a part of the key.
Result<> removeColumnAt(Table& table, std::ptrdiff_t index);
/// Takes new names by the old ones. Scripts follow, and one that cannot is named in the refusal.
Result<> renameColumns(Table& table, const QHash<QString, QString>& names);

/// What to change about one column; empty parts stay as they are.
struct ColumnChange {
    QString column;
    QString field;
    std::optional<FieldType> type;
    QString newName;
    bool remove = false;
    std::optional<QString> script;
    std::optional<QString> constant;
    std::optional<Conversions> conversions;
    std::optional<bool> isMandatory;
    std::optional<bool> ignoresCase;
};

/// Changes a column, or adds it when the table has none of that name.
Result<> changeColumn(Table& table, const Entity& entity, const ColumnChange& change);

/// Pairs each column that takes nothing with the field of its name or label, and adds a column for each other field
/// that none takes.
Result<> autoMap(Table& table, const Entity& entity);

enum class Naming { Source, Label, Snake };

constexpr auto namesOf(Naming)
{
    return std::array{"source", "label", "snake"};
}

/// Names all columns after their fields. Snake case applies to the names that they have.
Result<> nameColumns(Table& table, const Entity& entity, Naming naming);

/// Like "Name, trimmed, upper case".
QString describeSource(const Column& column);
/// A line for each rule that is not the usual one, and for each event script.
QStringList describeRules(const MapRules& rules);

} // namespace decant
