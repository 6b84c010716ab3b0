// SPDX-License-Identifier: MIT
#include "core/store/DisplayViews.h"

namespace decant {
namespace {

using sqlite::literal;
using sqlite::quoted;

QString mark()
{
    return u"/* Kept by Decant */"_s;
}

const Column* columnFor(const Table& table, const QString& field)
{
    const auto found =
        std::ranges::find_if(table.columns, [&](const Column& each) { return each.field == field && each.isCopy(); });
    return found == table.columns.end() ? nullptr : &*found;
}

QString lookedUp(const QString& subject, const std::vector<Choice>& choices, const QString& otherwise)
{
    QString cases;
    for (const Choice& choice : choices) {
        const QString key = choice.rowClass.isEmpty() ? choice.value : choice.rowClass + u' ' + choice.value;
        cases += u" WHEN %1 THEN %2"_s.arg(literal(key), literal(choice.label));
    }
    return u"CASE %1%2 ELSE %3 END"_s.arg(subject, cases, otherwise);
}

QString labelled(const QString& value, const Field& field, const Column* rowClass)
{
    QString label = lookedUp(u"CAST(%1 AS TEXT)"_s.arg(value), field.choices, value);
    if (!rowClass || field.classChoices.empty())
        return label;
    return lookedUp(u"t.%1 || ' ' || %2"_s.arg(quoted(rowClass->name), value), field.classChoices, label);
}

QString resolved(const QString& value, const Field& field, Id systemId, const std::vector<Applied>& tables)
{
    QStringList choices;
    for (const Applied& other : tables) {
        const Entity& entity = other.model.entity;
        if (other.model.systemId != systemId || entity.name != field.reference)
            continue;
        const Column* key =
            columnFor(other.table, field.referenceKey.isEmpty() ? entity.key.value(0) : field.referenceKey);
        const Column* display = columnFor(other.table, entity.displayField);
        if (key && display)
            choices << u"(SELECT r.%1 FROM %2 r WHERE r.%3 = %4)"_s.arg(quoted(display->name), quoted(other.table.name),
                                                                        quoted(key->name), value);
    }
    return choices.isEmpty() ? value : u"coalesce(%1, %2)"_s.arg(choices.join(", "), value);
}

QString viewSql(const Applied& own, const std::vector<Applied>& tables)
{
    QStringList columns;
    for (const Column& column : own.table.columns) {
        const Field* field = column.isCopy() ? findNamed(own.model.entity.fields, column.field) : nullptr;
        QString value = "t." + quoted(column.name);
        if (field && !field->reference.isEmpty())
            value = resolved(value, *field, own.model.systemId, tables);
        else if (field && !field->choices.empty())
            value = labelled(value, *field, columnFor(own.table, u"sys_class_name"_s));
        columns << value + " AS " + quoted(column.name);
    }
    if (own.table.loading.vanished == Loading::Vanished::Mark)
        columns << u"t._deleted_at AS _deleted_at"_s;
    return u"CREATE VIEW %1 AS %2 SELECT %3, t._id AS _id, t._as_sent AS _as_sent FROM %4 t"_s.arg(
        quoted(displayViewName(own.table.name)), mark(), columns.join(", "), quoted(own.table.name));
}

} // namespace

QString displayViewName(const QString& table)
{
    return table + "_display";
}

bool hasLabels(const Applied& applied, const Column& column)
{
    const Entity& entity = applied.model.entity;
    const Field* field = entity.isOnInstance && column.isCopy() ? findNamed(entity.fields, column.field) : nullptr;
    return field && (!field->choices.empty() || !field->reference.isEmpty());
}

QString labelOf(const Table& table, const Column& column)
{
    return u"(SELECT d.%1 FROM %2 d WHERE d._id = t._id)"_s.arg(quoted(column.name),
                                                                quoted(displayViewName(table.name)));
}

Result<> updateDisplayViews(sqlite::Database& database, const std::vector<Applied>& tables)
{
    QMap<QString, QString> wanted;
    for (const Applied& each : tables)
        wanted.insert(displayViewName(each.table.name).toLower(), viewSql(each, tables));

    QStringList drops;
    TRY_SET(sqlite::Statement existing,
            database.prepare(u"SELECT name, sql FROM sqlite_schema WHERE type IN ('table', 'view')"_s));
    TRY(existing.forEach([&](const sqlite::Statement& row) {
        const QString name = toQString(row.text(0));
        const QString sql = toQString(row.text(1));
        const bool isOurs = sql.startsWith("CREATE VIEW") && sql.contains(mark());
        // A user's own table or view keeps its name.
        if (!isOurs || sql == wanted.value(name.toLower()))
            wanted.remove(name.toLower());
        else
            drops << "DROP VIEW " + quoted(name);
    }));
    return database.execute(drops + wanted.values());
}

} // namespace decant
