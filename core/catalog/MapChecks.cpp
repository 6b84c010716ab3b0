// SPDX-License-Identifier: MIT
#include "core/catalog/MapChecks.h"

#include "core/base/Zones.h"
#include "core/catalog/Mentions.h"
#include "core/catalog/ValuePairs.h"

namespace decant {
namespace {

constexpr qsizetype longestScript = 100'000;

Result<Field> checkField(QString& name, const Entity& entity)
{
    TRY_SET(const Field field, name.isEmpty() ? Field() : entity.field(name));
    if (field.isJournal)
        return invalid(tr("%1 is a journal field, whose entries are not in the row.").arg(field.name),
                       tr("They can have a table of their own: table journal."));
    name = field.name;
    return field;
}

Result<> checkDate(Column& column, const Entity& entity)
{
    Conversions& how = column.conversions;
    if (how.notation != Conversions::Notation::Date)
        how.dateFormat = how.timeField = how.zone = QString();
    how.dateFormat = how.dateFormat.trimmed();
    TRY(checkField(how.timeField, entity));
    if (how.zone.trimmed().isEmpty()) {
        how.zone.clear();
        return {};
    }
    TRY_SET(const QTimeZone zone, zoneNamed(how.zone));
    how.zone = QString::fromLatin1(zone.id());
    if (column.type == FieldType::Date || column.type == FieldType::Time)
        return invalid(tr("%1 has a time zone, so it needs the type datetime.").arg(column.name));
    return {};
}

Result<> checkColumn(Column& column, const Entity& entity)
{
    TRY_SET(const Field field, checkField(column.field, entity));
    Conversions& how = column.conversions;
    if (how.zeros != Conversions::Zeros::Pad)
        how.width = Conversions().width;
    if (how.width < 1 || how.width > Conversions::widestPadding)
        return invalid(tr("Zeros pad to a width from 1 to %1.").arg(Conversions::widestPadding));
    if (how.values.size() > Conversions::mostValuePairs)
        return invalid(tr("A value map has %1 lines at most.").arg(formatCount(Conversions::mostValuePairs)),
                       tr("Use a lookup."));
    if (const auto read = readValuePairs(how.unreadValues); !read)
        return invalid(column.name + ": " + read.error().message, read.error().advice);
    const bool looksUp = how.lookup.tableId != 0;
    if (looksUp && !how.values.empty())
        return invalid(tr("%1 has both a value map and a lookup.").arg(column.name), tr("Keep one of them."));
    if (how.unknown != Conversions::Unknown::Keep && !looksUp && how.values.empty() && field.choices.empty())
        return invalid(tr("%1 has no value map, lookup or choices, so no value is unknown to it.").arg(column.name));
    if (column.ignoresCase && (!column.isKey || column.type != FieldType::Text))
        return invalid(tr("%1 is no text in the coalesce key, so it cannot ignore case.").arg(column.name));
    return checkDate(column, entity);
}

/// JavaScript would read a misspelt name as undefined, without a word.
Result<> checkNames(Script& script, const QString& owner, const Table& table, const Entity& entity)
{
    if (script.isEmpty()) {
        script = {};
        return {};
    }
    if (script.code.size() > longestScript)
        return invalid(tr("A script has %1 characters at most.").arg(formatCount(longestScript)));
    QStringList fields;
    for (const Field& field : entity.fields)
        if (!field.isJournal)
            fields << field.name;
    for (const auto& [object, known] : {std::pair(u"source"_s, fields), std::pair(u"target"_s, namesIn(table.columns))})
        for (const QString& name : mentionsOf(object, script.code).namesInCode)
            if (!known.contains(name))
                return invalid(tr("There is no %1%2, which %3 uses.").arg(object, memberAccess(name), owner),
                               suggestName(name, known));
    script.fields = mentionsOf(u"source"_s, script.code).names;
    script.fields.removeIf([&](const QString& name) { return !fields.contains(name); });
    return {};
}

Result<> checkKey(const Table& table, const Entity& entity)
{
    if (!entity.key.isEmpty() || !table.hasKey())
        return {};
    if (table.rules.emptyKeys == MapRules::EmptyKeys::Insert)
        return invalid(tr("The source declares no key, so rows with an empty key could not be told apart."),
                       tr("Have them match, or be rejected."));
    for (const Column& column : table.columns)
        if (column.isKey && mentionsOf(u"source"_s, column.script.code).isUsedWhole)
            return invalid(
                tr("The source declares no key, so the script of %1 has to name each field, like source.Name.")
                    .arg(column.name));
    if (table.keyFields().isEmpty())
        return invalid(tr("The key of %1 takes no field.").arg(table.name));
    return {};
}

} // namespace

Result<> checkMap(Table& table, const Entity& entity)
{
    for (Column& column : table.columns)
        TRY(checkColumn(column, entity));
    for (const auto& [owner, script] : scriptsOf(table))
        TRY(checkNames(*script, owner, table, entity));
    if (table.inputs().isEmpty())
        return invalid(tr("%1 takes no field of its source.").arg(table.name));
    const MapLimits& limits = table.limits;
    if (limits.rejectPercent < 0 || limits.rejectPercent > 100)
        return invalid(tr("The reject limit is a percentage, from 0 to 100."));
    if (limits.scriptSeconds < 1 || limits.scriptSeconds > MapLimits::mostScriptSeconds)
        return invalid(tr("A script's time limit is from a second to an hour."));
    return checkKey(table, entity);
}

} // namespace decant
