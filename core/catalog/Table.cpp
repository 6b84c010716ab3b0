// SPDX-License-Identifier: MIT
#include "core/catalog/Table.h"

#include "core/catalog/Indexes.h"
#include "core/catalog/MapChecks.h"
#include "core/catalog/Mentions.h"
#include "core/catalog/NamePool.h"

#include <QSet>

namespace decant {
namespace {

Column columnFor(const Field& field, NamePool& names)
{
    return {.name = names.claim(field.name), .field = field.name, .type = field.type};
}

QStringList selectedKeyFields(const Table& table)
{
    QStringList names;
    for (const Column& column : table.columns)
        if (column.isKey && !column.field.isEmpty())
            names << column.field;
    return names;
}

/// The entity's own spelling of typed field names.
Result<QStringList> resolve(const Entity& entity, const QStringList& typed)
{
    QStringList names;
    for (const QString& name : typed) {
        TRY_SET(const Field field, entity.field(name));
        names << field.name;
    }
    names.removeDuplicates();
    return names;
}

Result<> checkName(Column& column, NamePool& names)
{
    TRY_SET(column.name, checkedName(column.name));
    if (isOwnColumn(column.name))
        return invalid(tr("The column name %1 is reserved for Decant.").arg(column.name));
    if (names.claim(column.name) != column.name)
        return invalid(tr("Two columns are named %1.").arg(column.name));
    return {};
}

} // namespace

QStringList Table::fields() const
{
    QStringList names;
    for (const Column& column : columns)
        names << column.field;
    names.removeDuplicates();
    names.removeOne(QString());
    return names;
}

QStringList Table::inputs() const
{
    QStringList names = fields();
    for (const Column& column : columns)
        names << column.inputs();
    for (const Script& script : rules.scripts)
        names << script.fields;
    names.removeDuplicates();
    return names;
}

QStringList Table::keyFields() const
{
    QStringList names;
    for (const Column& column : columns)
        if (column.isKey)
            names << column.inputs();
    names.removeDuplicates();
    return names;
}

QList<Id> Table::lookupTables() const
{
    QList<Id> ids;
    for (const Column& column : columns)
        if (const Id each = column.conversions.lookup.tableId; each != 0 && !ids.contains(each))
            ids << each;
    return ids;
}

bool Table::mapsLike(const Table& other) const
{
    if (columns == other.columns && rules == other.rules)
        return true;
    if (columns.size() != other.columns.size())
        return false;
    Table renamed = other;
    QHash<QString, QString> names;
    for (size_t i = 0; i < columns.size(); ++i)
        names.insert(std::exchange(renamed.columns[i].name, columns[i].name), columns[i].name);
    for (const auto& [owner, script] : scriptsOf(renamed))
        script->code = withRenamedMembers(u"target"_s, script->code, names);
    return columns == renamed.columns && rules == renamed.rules;
}

QString scriptName(const Column& column)
{
    return tr("the script of %1").arg(column.name);
}

QString scriptName(MapRules::Event event)
{
    return tr("the script %1").arg(nameOf(event));
}

std::vector<std::pair<QString, Script*>> scriptsOf(Table& table)
{
    std::vector<std::pair<QString, Script*>> scripts;
    for (size_t event = 0; event < table.rules.scripts.size(); ++event)
        if (Script& script = table.rules.scripts.at(event); script != Script())
            scripts.emplace_back(scriptName(static_cast<MapRules::Event>(event)), &script);
    for (Column& column : table.columns)
        if (column.script != Script())
            scripts.emplace_back(scriptName(column), &column.script);
    return scripts;
}

const QStringList& ownColumnNames()
{
    static const QStringList names{"_id",      "_source_key", "_stamp",      "_hash",     "_batch_id", "_extracted_at",
                                   "_as_sent", "_deleted_at", "_valid_from", "_valid_to", "_change",   "_rowid_"};
    return names;
}

bool isOwnColumn(const QString& name)
{
    return ownColumnNames().contains(name, Qt::CaseInsensitive);
}

QString freeName(const QString& wanted, const QStringList& taken)
{
    return NamePool(taken).claim(wanted);
}

std::vector<KnownField> knownFieldsOf(const Entity& entity)
{
    std::vector<KnownField> known;
    for (const Field& field : entity.fields)
        if (field.isOwn())
            known.push_back({field.name, field.type});
    return known;
}

Result<Table> defaultTable(const Entity& entity, const QStringList& fields, const QStringList& key,
                           const Loading& loading)
{
    Table table{.name = entity.baseName, .knownFields = knownFieldsOf(entity)};
    TRY_SET(table.loading, checked(loading, entity));
    TRY_SET(const QStringList keyFields, resolve(entity, key.isEmpty() ? entity.key : key));
    TRY_SET(const QStringList chosen, resolve(entity, fields.isEmpty() ? entity.ownFields() : fields));
    QStringList leftOut = keyFields;
    leftOut.removeIf([&](const QString& name) { return chosen.contains(name); });
    TRY(selectFields(table, entity, leftOut + chosen));

    for (Column& column : table.columns) {
        column.isKey = keyFields.contains(column.field);
        // As numbers, two keys that differ past the 15th digit would be one.
        if (column.isKey && column.type == FieldType::Decimal && findNamed(entity.fields, column.field)->length > 15)
            column.type = FieldType::Text;
    }
    return table;
}

QStringList requiredFields(const Table& table, const Entity& entity)
{
    QStringList fields = selectedKeyFields(table) + table.loading.changeFields(entity);
    fields.removeDuplicates();
    return fields;
}

Result<> selectFields(Table& table, const Entity& entity, const QStringList& fields)
{
    TRY_SET(QStringList wanted, resolve(entity, fields));
    QStringList leftOutKey = selectedKeyFields(table);
    leftOutKey.removeIf([&](const QString& name) { return wanted.contains(name); });
    TRY_SET(wanted, resolve(entity, leftOutKey + wanted + requiredFields(table, entity)));

    QHash<QString, std::vector<Column>> existing;
    NamePool names(ownColumnNames());
    const QSet<QString> staying(wanted.begin(), wanted.end());
    QString previous; // A column without a field stays behind the one before it.
    for (const Column& column : table.columns) {
        if (column.field.isEmpty() || staying.contains(column.field)) {
            previous = column.field.isEmpty() ? previous : column.field;
            existing[previous].push_back(column);
            names.claim(column.name);
        }
    }
    table.columns = existing.value(QString());
    for (const QString& name : wanted) {
        if (existing.contains(name))
            std::ranges::copy(existing[name], std::back_inserter(table.columns));
        else
            table.columns.push_back(columnFor(*findNamed(entity.fields, name), names));
    }
    return {};
}

Result<> setKey(Table& table, const Entity& entity, const QStringList& names)
{
    for (Column& column : table.columns)
        column.isKey = false;
    for (const QString& name : names) {
        if (Column* named = findNamed(table.columns, name)) {
            named->isKey = true;
            continue;
        }
        TRY_SET(const Field field, entity.field(name));
        TRY(selectFields(table, entity, table.fields() << field.name));
        std::ranges::find(table.columns, field.name, &Column::field)->isKey = true;
    }
    for (Column& column : table.columns)
        column.ignoresCase = column.ignoresCase && column.isKey;
    return {};
}

Result<Table> checked(Table table, const Entity& entity)
{
    TRY_SET(table.name, checkedName(table.name));
    if (table.name.startsWith("sqlite_", Qt::CaseInsensitive) || table.name.startsWith("_decant", Qt::CaseInsensitive))
        return invalid(tr("Table names that start with sqlite_ or _decant are reserved."));
    if (table.columns.empty())
        return invalid(tr("%1 needs at least one column.").arg(table.name));
    if (table.columns.size() > Table::mostColumns)
        return invalid(tr("%1 would have %2 columns, and a table holds at most %3.")
                           .arg(table.name, formatCount(std::ssize(table.columns)), formatCount(Table::mostColumns)),
                       tr("Select fewer fields."));
    TRY_SET(table.loading, checked(table.loading, entity));
    const bool followsRows = table.loading.keepsHistory || table.loading.vanished != Loading::Vanished::Remove;
    if (followsRows && entity.key.isEmpty() && !table.hasKey())
        return invalid(tr("%1 has no key, so it can keep neither a history nor vanished rows.").arg(table.name),
                       tr("Choose a key."));

    if (table.restDays < 0 || table.restDays > 365)
        return invalid(tr("A table rests for 365 days at most."));

    NamePool names({});
    for (Column& column : table.columns) {
        TRY(checkName(column, names));
        if (column.id == 0)
            column.id = ++table.lastColumnId;
    }
    TRY(checkMap(table, entity));
    table.indexes = indexesWithin(table.indexes, table);
    TRY(checkIndexes(table));
    return table;
}

} // namespace decant
