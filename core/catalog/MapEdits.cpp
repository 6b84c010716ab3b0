// SPDX-License-Identifier: MIT
#include "core/catalog/MapEdits.h"

#include "core/catalog/Mentions.h"
#include "core/catalog/NamePool.h"

#include <QRegularExpression>

namespace decant {
namespace {

QString snakeCase(QString name)
{
    constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
    static const QRegularExpression wordStart(uR"((?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}))"_s,
                                              unicode);
    static const QRegularExpression gap(uR"([\W_]+)"_s, unicode);
    const QString snake = name.replace(wordStart, u" "_s).split(gap, Qt::SkipEmptyParts).join(u'_').toLower();
    return snake.isEmpty() ? name : snake;
}

/// Import sets put `u_` before their columns.
QString looseName(const QString& name)
{
    const QString snake = snakeCase(name);
    return snake.sliced(snake.startsWith("u_") ? 2 : 0).remove(u'_');
}

Result<> followRenames(Script& script, const QString& owner, const QHash<QString, QString>& names)
{
    const QString target = u"target"_s;
    script.code = withRenamedMembers(target, script.code, names);
    if (!mentionsOf(target, script.code).isUsedWhole)
        return {};
    QHash<QString, QString> masks;
    for (const auto& [from, to] : names.asKeyValueRange())
        masks[from] = masks[to] = u"_"_s;
    const QString rest = withRenamedMembers(u"source"_s, withRenamedMembers(target, script.code, masks), masks);
    for (const QString& name : names.keys())
        if (hasWord(rest, name))
            return invalid(tr("%1 cannot be renamed, since %2 names it in a way that cannot follow.").arg(name, owner),
                           tr("Write it as target%1 there first.").arg(memberAccess(name)));
    return {};
}

Result<Column*> columnToChange(Table& table, const Entity& entity, const ColumnChange& change)
{
    if (Column* column = findNamed(table.columns, change.column))
        return column;
    const bool hasSource = !change.field.isEmpty() || change.script || change.constant;
    const Field* namesake = findNamed(entity.fields, change.column);
    if (change.remove || (!hasSource && !namesake))
        return invalid(tr("%1 has no column %2.").arg(table.name, change.column),
                       suggestName(change.column, namesIn(table.columns)));
    Column& column = table.columns.emplace_back(Column{.name = change.column});
    if (!hasSource)
        TRY(remap(column, entity, namesake->name));
    return &column;
}

} // namespace

QStringList mappableFields(const Entity& entity)
{
    QStringList names;
    for (const Field& field : entity.fields)
        if (!field.isJournal && !field.isLost)
            names << field.name;
    return names;
}

Result<> remap(Column& column, const Entity& entity, const QString& field)
{
    TRY_SET(const Field source, entity.field(field));
    column.constant.reset();
    column.script = {};
    if (std::exchange(column.field, source.name) != source.name && column.isCopy())
        column.type = source.type;
    return {};
}

void setConstant(Column& column, const QString& constant)
{
    column.field.clear();
    column.script = {};
    column.constant = constant;
}

void setConversions(Column& column, Conversions conversions, const Entity& entity)
{
    using enum Conversions::Notation;
    const Conversions before = std::exchange(column.conversions, std::move(conversions));
    const Conversions& now = column.conversions;
    const auto hasTime = [](const Conversions& each) {
        return !each.zone.isEmpty() || !each.timeField.isEmpty() || each.dateFormat.contains(u'h', Qt::CaseInsensitive);
    };
    const auto translates = [](const Conversions& each) { return !each.values.empty() || each.lookup.tableId != 0; };
    const Field* field = findNamed(entity.fields, column.field);
    const FieldType own = field ? field->type : column.type;
    const bool isNew = now.notation != before.notation;
    if (now.notation == Date && (isNew || hasTime(now) != hasTime(before))) {
        const bool hasDay = now.dateFormat.isEmpty() || now.dateFormat.contains(u'd', Qt::CaseInsensitive) ||
                            now.dateFormat.contains(u'y', Qt::CaseInsensitive);
        const bool isMoment = hasTime(now) || (now.dateFormat.isEmpty() && own == FieldType::DateTime);
        column.type = isMoment ? FieldType::DateTime : FieldType::Date;
        if (!hasDay)
            column.type = FieldType::Time;
    } else if (isNew && now.notation == Flag) {
        column.type = FieldType::Boolean;
    } else if (isNew && now.notation != Plain && !isNumber(column.type)) {
        column.type = FieldType::Decimal;
    } else if (now.notation == Plain && (isNew || translates(now) != translates(before))) {
        column.type = translates(now) ? FieldType::Text : own;
    } else if (now.zeros == Conversions::Zeros::Pad && before.zeros != now.zeros && now.notation == Plain) {
        column.type = FieldType::Text;
    }
}

Result<> insertColumn(Table& table, const Entity& entity, const QString& field, std::ptrdiff_t index)
{
    Column column{.name = freeName(field.isEmpty() ? u"column"_s : field, namesIn(table.columns) + ownColumnNames())};
    if (!field.isEmpty())
        TRY(remap(column, entity, field));
    table.columns.insert(index < 0 ? table.columns.end() : table.columns.begin() + index, column);
    return {};
}

Result<> removeColumnAt(Table& table, std::ptrdiff_t index)
{
    const auto column = table.columns.begin() + index;
    if (column->isKey)
        return invalid(tr("%1 is part of the key.").arg(column->name), tr("Choose another key first."));
    table.columns.erase(column);
    return {};
}

Result<> renameColumns(Table& table, const QHash<QString, QString>& names)
{
    QHash<QString, QString> changed = names;
    changed.removeIf([](QHash<QString, QString>::iterator each) { return each.key() == each.value(); });
    NamePool taken({});
    for (Column& column : table.columns) {
        column.name = changed.value(column.name, column.name);
        if (taken.claim(column.name) != column.name)
            return invalid(tr("Two columns are named %1.").arg(column.name));
    }
    for (const auto& [owner, script] : scriptsOf(table))
        TRY(followRenames(*script, owner, changed));
    return {};
}

Result<> changeColumn(Table& table, const Entity& entity, const ColumnChange& change)
{
    if (change.constant && (change.script || !change.field.isEmpty()))
        return invalid(tr("A column with a constant takes neither a field nor a script."));
    TRY_SET(Column* const column, columnToChange(table, entity, change));
    if (change.remove)
        return removeColumnAt(table, column - table.columns.data());
    if (!change.field.isEmpty())
        TRY(remap(*column, entity, change.field));
    if (change.constant)
        setConstant(*column, *change.constant);
    if (change.script) {
        column->constant.reset();
        column->script = {*change.script};
    }
    if (change.conversions)
        setConversions(*column, *change.conversions, entity);
    column->type = change.type.value_or(column->type);
    column->isMandatory = change.isMandatory.value_or(column->isMandatory);
    column->ignoresCase = change.ignoresCase.value_or(column->ignoresCase);
    return change.newName.isEmpty() ? Result<>() : renameColumns(table, {{column->name, change.newName.trimmed()}});
}

Result<> autoMap(Table& table, const Entity& entity)
{
    QHash<QString, QString> fields;
    for (const QString Field::* member : {&Field::label, &Field::name})
        for (const Field& field : entity.fields)
            if (!field.isJournal && !field.isLost)
                fields.insert(looseName(field.*member), field.name);
    for (Column& column : table.columns) {
        const Field* exact = findNamed(entity.fields, column.name);
        const QString field = exact ? exact->name : fields.value(looseName(column.name));
        if (column.field.isEmpty() && !column.constant && column.script.isEmpty() && !field.isEmpty())
            TRY(remap(column, entity, field));
    }
    return selectFields(table, entity, table.fields() + entity.ownFields());
}

Result<> nameColumns(Table& table, const Entity& entity, Naming naming)
{
    const auto fieldOf = [&](const Column& column) { return findNamed(entity.fields, column.field); };
    QStringList staying = ownColumnNames();
    for (const Column& column : table.columns)
        if (naming != Naming::Snake && !fieldOf(column))
            staying << column.name;
    NamePool pool(staying);
    QHash<QString, QString> names;
    for (const Column& column : table.columns) {
        const Field* field = fieldOf(column);
        if (naming == Naming::Snake)
            names.insert(column.name, pool.claim(snakeCase(column.name)));
        else if (field)
            names.insert(column.name, pool.claim(naming == Naming::Source || field->label.trimmed().isEmpty()
                                                     ? field->name
                                                     : field->label.simplified()));
    }
    return renameColumns(table, names);
}

QString describeSource(const Column& column)
{
    const Conversions& how = column.conversions;
    QStringList words{column.constant ? u'"' + *column.constant + u'"' : column.field};
    if (!column.script.isEmpty())
        words = {"= " + column.script.code.simplified()};
    const auto pick = [](auto choice, const QStringList& all) { return all.at(static_cast<int>(choice)); };
    const auto when = [](bool holds, const QString& text) { return holds ? text : QString(); };
    words << when(how.trims, tr("trimmed")) << pick(how.letterCase, {{}, tr("upper case"), tr("lower case")})
          << pick(how.zeros, {{}, tr("no leading zeros"), tr("zeros to %1 digits").arg(how.width)})
          << when(!how.values.empty(), tr("value map")) << when(how.lookup.tableId != 0, tr("lookup"))
          << pick(how.unknown, {{}, tr("empty when unknown"), tr("rejected when unknown")})
          << pick(how.notation, {{},
                                 u"1,234.56-"_s,
                                 u"1.234,56-"_s,
                                 tr("X flag"),
                                 how.dateFormat.isEmpty() ? tr("date") : how.dateFormat})
          << when(!how.timeField.isEmpty(), tr("with %1").arg(how.timeField)) << how.zone
          << when(!how.fallback.isEmpty(), tr("default %1").arg(how.fallback))
          << when(column.isMandatory, tr("mandatory")) << when(column.ignoresCase, tr("ignoring case"));
    words.removeAll(QString());
    return words.join(", ");
}

QStringList describeRules(const MapRules& rules)
{
    QStringList lines;
    if (!rules.copiesEmpty)
        lines << tr("An empty value leaves the stored one.");
    if (rules.emptyKeys != MapRules::EmptyKeys::Match)
        lines << tr("Rows with an empty key: %1.").arg(nameOf(rules.emptyKeys));
    for (size_t event = 0; event < rules.scripts.size(); ++event)
        if (const Script& script = rules.scripts.at(event); !script.isEmpty())
            lines << nameOf(static_cast<MapRules::Event>(event)) + ": " + script.code;
    return lines;
}

} // namespace decant
