// SPDX-License-Identifier: MIT
#include "core/catalog/Table.h"

#include <QSet>

namespace decant {
namespace {

/// Finds names that no other has, ignoring case as SQLite does.
class NamePool {
public:
    explicit NamePool(const QStringList& taken)
    {
        for (const QString& name : taken)
            m_taken.insert(name.toCaseFolded());
    }

    QString claim(const QString& wanted)
    {
        QString name = wanted;
        for (int suffix = 2; m_taken.contains(name.toCaseFolded()); ++suffix)
            name = wanted + u'_' + QString::number(suffix);
        m_taken.insert(name.toCaseFolded());
        return name;
    }

private:
    QSet<QString> m_taken;
};

const QStringList& ownColumns()
{
    static const QStringList names{"_id",      "_source_key", "_stamp",      "_hash",     "_batch_id", "_extracted_at",
                                   "_as_sent", "_deleted_at", "_valid_from", "_valid_to", "_change"};
    return names;
}

Column columnFor(const Field& field, NamePool& names)
{
    return {.name = names.claim(field.name), .field = field.name, .type = field.type};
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

Result<> checkColumn(Column& column, const Entity& entity, NamePool& names)
{
    TRY_SET(column.name, checkedName(column.name));
    if (isOwnColumn(column.name))
        return invalid(tr("The column name %1 is reserved for Decant.").arg(column.name));
    if (names.claim(column.name) != column.name)
        return invalid(tr("Two columns are named %1.").arg(column.name));
    TRY_SET(const Field field, entity.field(column.field));
    if (field.isJournal)
        return invalid(tr("%1 is a journal field, whose entries are not in the row.").arg(field.name),
                       tr("They can have a table of their own: table journal."));
    column.field = field.name;
    return {};
}

} // namespace

QStringList Table::fields() const
{
    QStringList names;
    for (const Column& column : columns)
        names << column.field;
    names.removeDuplicates();
    return names;
}

QStringList Table::keyFields() const
{
    QStringList names;
    for (const Column& column : columns)
        if (column.isKey)
            names << column.field;
    names.removeDuplicates();
    return names;
}

bool isOwnColumn(const QString& name)
{
    return ownColumns().contains(name, Qt::CaseInsensitive);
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
    QStringList fields = table.keyFields() + table.loading.changeFields(entity);
    fields.removeDuplicates();
    return fields;
}

Result<> selectFields(Table& table, const Entity& entity, const QStringList& fields)
{
    TRY_SET(QStringList wanted, resolve(entity, fields));
    QStringList leftOutKey = table.keyFields();
    leftOutKey.removeIf([&](const QString& name) { return wanted.contains(name); });
    TRY_SET(wanted, resolve(entity, leftOutKey + wanted + requiredFields(table, entity)));

    QHash<QString, std::vector<Column>> existing;
    NamePool names(ownColumns());
    const QSet<QString> staying(wanted.begin(), wanted.end());
    for (const Column& column : table.columns) {
        if (staying.contains(column.field)) {
            existing[column.field].push_back(column);
            names.claim(column.name);
        }
    }
    table.columns.clear();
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
    return {};
}

Result<> remap(Column& column, const Entity& entity, const QString& field)
{
    TRY_SET(const Field source, entity.field(field));
    if (std::exchange(column.field, source.name) != source.name)
        column.type = source.type;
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

Result<> changeColumn(Table& table, const Entity& entity, const ColumnChange& change)
{
    Column* column = findNamed(table.columns, change.column);
    if (!column && (change.remove || (change.field.isEmpty() && !findNamed(entity.fields, change.column))))
        return invalid(tr("%1 has no column %2.").arg(table.name, change.column),
                       suggestName(change.column, namesIn(table.columns)));
    if (change.remove)
        return removeColumnAt(table, column - table.columns.data());
    if (!column || !change.field.isEmpty()) {
        if (!column)
            column = &table.columns.emplace_back(Column{.name = change.column});
        TRY(remap(*column, entity, change.field.isEmpty() ? change.column : change.field));
    }
    column->type = change.type.value_or(column->type);
    if (!change.newName.isEmpty())
        column->name = change.newName;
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
    if (followsRows && entity.key.isEmpty() && table.keyFields().isEmpty())
        return invalid(tr("%1 has no key, so it can keep neither a history nor vanished rows.").arg(table.name),
                       tr("Choose a key."));

    if (table.restDays < 0 || table.restDays > 365)
        return invalid(tr("A table rests for 365 days at most."));

    NamePool names({});
    for (Column& column : table.columns) {
        TRY(checkColumn(column, entity, names));
        if (column.id == 0)
            column.id = ++table.lastColumnId;
    }
    return table;
}

} // namespace decant
