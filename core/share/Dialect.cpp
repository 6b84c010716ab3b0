// SPDX-License-Identifier: MIT
#include "core/share/Dialect.h"

#include "core/catalog/NamePool.h"
#include "core/store/Schema.h"

#include <QRegularExpression>

namespace decant {

using enum SqlDialect;

QString Dialect::legal(const QString& name) const
{
    static const QRegularExpression others(uR"([^\p{L}\p{N}_]+)"_s);
    constexpr qsizetype mostBytes = 58; // PostgreSQL's 63, less room for a number.
    if (m_kind == Sqlite)
        return name;
    QString word = QString(name).replace(others, u"_"_s);
    word = m_kind == Snowflake ? word.toUpper() : word;
    word = m_kind == Postgresql ? word.toLower() : word;
    while (word.toUtf8().size() > mostBytes)
        word.chop(word.back().isLowSurrogate() ? 2 : 1);
    return word.front().isDigit() ? u'_' + word : word;
}

QString Dialect::quoted(QString name) const
{
    return isMicrosoft() ? u'[' + name.replace(u']', u"]]"_s) + u']' : u'"' + name.replace(u'"', u"\"\""_s) + u'"';
}

QString Dialect::literal(QString text) const
{
    if (m_kind == Snowflake)
        text.replace(u'\\', u"\\\\"_s);
    return (isMicrosoft() ? u"N'"_s : u"'"_s) + text.replace(u'\'', u"''"_s) + u'\'';
}

QString Dialect::nameOf(const WarehouseTable& table) const
{
    return table.schema.isEmpty() ? quoted(table.name) : quoted(table.schema) + u'.' + quoted(table.name);
}

QString Dialect::textType(int length) const
{
    if (isMicrosoft())
        return length == 0 || length > 4000 ? u"nvarchar(max)"_s : u"nvarchar(%1)"_s.arg(length);
    return length == 0 || length > 10'000'000 ? u"varchar"_s : u"varchar(%1)"_s.arg(length);
}

QString Dialect::typeOf(const WarehouseColumn& column) const
{
    using enum FieldType;
    if (m_kind == Sqlite)
        return schema::sqlType(column.type);
    if (const int digits = column.size.length + column.size.scale; isExact(column.type))
        return digits > (m_kind == Postgresql ? 1000 : Size::mostDigits)
                   ? textType(0)
                   : u"numeric(%1, %2)"_s.arg(digits).arg(column.size.scale);
    static const QHash<FieldType, std::array<const char*, 3>> types{
        {Integer, {"bigint", "bigint", "bigint"}},
        {Boolean, {"boolean", "bit", "boolean"}},
        {Real, {"double precision", "float", "double"}},
        {Date, {"date", "date", "date"}},
        {Time, {"time", "time(6)", "time"}},
        {DateTime, {"timestamp", "datetime2(6)", "timestamp_ntz"}},
        {Binary, {"bytea", "varbinary(max)", "binary"}}};
    const size_t other = isMicrosoft() ? 1 : 2;
    return types.contains(column.type) ? QString::fromLatin1(types[column.type].at(m_kind == Postgresql ? 0 : other))
                                       : textType(column.size.length);
}

QString Dialect::definitionOf(const WarehouseColumn& column) const
{
    // Keys compare exactly, which SQL Server's usual collation does not.
    const bool isExactKey = isMicrosoft() && column.isKey && column.type == FieldType::Text;
    return quoted(column.name) + u' ' + typeOf(column) +
           (isExactKey ? u" COLLATE Latin1_General_100_BIN2"_s : QString());
}

QString Dialect::listOf(const WarehouseTable& table) const
{
    QStringList names;
    for (const WarehouseColumn& column : table.columns)
        names << quoted(column.name);
    return names.join(", ");
}

WarehouseTable Dialect::tableFor(const QString& schema, const Entity& entity, const std::vector<Column>& columns,
                                 const std::vector<Size>& sizes) const
{
    WarehouseTable table{m_kind == Sqlite ? QString() : legal(schema),
                         legal(entity.name),
                         {{legal(u"_decant_id"_s), FieldType::Integer}}};
    NamePool names(namesIn(table.columns) + (m_kind == Postgresql
                                                 ? QStringList{"tableoid", "xmin", "xmax", "cmin", "cmax", "ctid"}
                                                 : QStringList()));
    for (size_t i = 0; i < columns.size(); ++i)
        table.columns.push_back(
            {names.claim(legal(columns[i].name)), columns[i].type, sizes[i].roomy(entity.fields[i]), columns[i].isKey});
    return table;
}

QString Dialect::createSchema(const QString& schema) const
{
    return "CREATE SCHEMA " + quoted(schema);
}

QString Dialect::createTable(const WarehouseTable& table) const
{
    QStringList lines;
    for (const WarehouseColumn& column : table.columns)
        lines << definitionOf(column) + (lines.isEmpty() ? u" NOT NULL"_s : QString());
    const bool isTemporary = table.schema.isEmpty() && !isMicrosoft() && m_kind != Sqlite;
    QString storage = m_kind == Synapse ? u" WITH (HEAP)"_s : QString();
    if (m_kind == Postgresql && !isTemporary) // With room in each page, an update leaves the indexes alone.
        storage = u" WITH (fillfactor = 90)"_s;
    return u"CREATE %1TABLE %2 (\n    %3\n)%4"_s.arg(isTemporary ? u"TEMPORARY "_s : QString(), nameOf(table),
                                                     lines.join(",\n    "), storage);
}

QStringList Dialect::addKeys(const WarehouseTable& table) const
{
    WarehouseTable key = table;
    std::erase_if(key.columns, [](const WarehouseColumn& column) { return !column.isKey; });
    QStringList statements;
    const QString id = quoted(table.columns.front().name);
    if (m_kind == Sqlite)
        return key.columns.empty() ? statements
                                   : QStringList{u"CREATE UNIQUE INDEX %1 ON %2 (%3)"_s.arg(
                                         quoted(table.name + " key"), nameOf(table), listOf(key))};
    const QString start = u"ALTER TABLE %1 ADD "_s.arg(nameOf(table));
    statements << start + (m_kind == Synapse ? u"PRIMARY KEY NONCLUSTERED (%1) NOT ENFORCED"_s : u"PRIMARY KEY (%1)"_s)
                              .arg(id);
    // Unique, and not primary, since a part of a key may be NULL. SQL Server indexes no long text.
    if (!key.columns.empty() &&
        !(isMicrosoft() && std::ranges::any_of(key.columns, [this](const WarehouseColumn& each) {
              return typeOf(each).endsWith("(max)");
          })))
        statements << start + u"UNIQUE (%1)%2"_s.arg(listOf(key), m_kind == Synapse ? u" NOT ENFORCED"_s : QString());
    return statements;
}

QString Dialect::addColumn(const WarehouseTable& table, const WarehouseColumn& column) const
{
    return u"ALTER TABLE %1 ADD %2%3"_s.arg(nameOf(table), isMicrosoft() ? QString() : u"COLUMN "_s,
                                            definitionOf(column));
}

bool Dialect::canWiden(const WarehouseColumn& from, const WarehouseColumn& to) const
{
    const bool keepsKind = typeOf(from).section(u'(', 0, 0) == typeOf(to).section(u'(', 0, 0);
    return keepsKind && (m_kind != Snowflake || from.size.scale == to.size.scale) && !(isMicrosoft() && to.isKey);
}

QString Dialect::widen(const WarehouseTable& table, const WarehouseColumn& column) const
{
    return u"ALTER TABLE %1 ALTER COLUMN %2"_s.arg(
        nameOf(table), isMicrosoft() ? definitionOf(column) : quoted(column.name) + " SET DATA TYPE " + typeOf(column));
}

WarehouseTable Dialect::stageFor(WarehouseTable table, const QString& name) const
{
    table.schema.clear();
    table.name = isMicrosoft() ? u'#' + name : legal(name);
    return table;
}

QString Dialect::insertInto(const WarehouseTable& table, qsizetype rows) const
{
    QStringList values;
    for (const WarehouseColumn& column : table.columns) {
        if (column.type != FieldType::Binary)
            values << u"CAST(? AS %1)"_s.arg(typeOf(column));
        else if (isMicrosoft())
            values << u"CONVERT(varbinary(max), CAST(? AS varchar(max)), 2)"_s;
        else
            values << (m_kind == Postgresql ? u"decode(CAST(? AS varchar), 'hex')"_s : u"TO_BINARY(?, 'HEX')"_s);
    }
    return u"INSERT INTO %1 (%2) %3"_s.arg(nameOf(table), listOf(table),
                                           QStringList(rows, "SELECT " + values.join(", ")).join(" UNION ALL "));
}

QString Dialect::isAmong(const QString& id, const WarehouseTable& table) const
{
    // As an array, PostgreSQL looks each up. It has no statistics of a stage, and would rather scan.
    return (m_kind == Postgresql ? u"%1 = ANY (ARRAY(SELECT %1 FROM %2))"_s : u"%1 IN (SELECT %1 FROM %2)"_s)
        .arg(id, nameOf(table));
}

QStringList Dialect::updateInPlace(const WarehouseTable& stage, const WarehouseTable& table) const
{
    QStringList same;
    QStringList assigned;
    for (const WarehouseColumn& column : table.columns) {
        if (column.isKey || same.isEmpty())
            same << u"t.%1 = s.%1"_s.arg(quoted(column.name));
        else
            assigned << u"%1 = s.%1"_s.arg(quoted(column.name));
    }
    if (m_kind != Postgresql || assigned.isEmpty())
        return {};
    return {
        u"SET LOCAL enable_hashjoin = off"_s, u"SET LOCAL enable_mergejoin = off"_s, u"SET LOCAL jit = off"_s,
        u"WITH done AS (UPDATE %1 t SET %3 FROM %2 s WHERE %4 RETURNING s.ctid AS place) DELETE FROM %2 WHERE ctid = ANY (ARRAY(SELECT place FROM done))"_s
            .arg(nameOf(table), nameOf(stage), assigned.join(", "), same.join(" AND "))};
}

QString Dialect::copyRows(const WarehouseTable& from, const WarehouseTable& to) const
{
    return u"INSERT INTO %1 (%2) SELECT %2 FROM %3"_s.arg(nameOf(to), listOf(from), nameOf(from));
}

QStringList Dialect::grantReading(const WarehouseTable& table, const QString& role) const
{
    if (isMicrosoft())
        return {u"GRANT SELECT ON %1 TO %2"_s.arg(nameOf(table), quoted(role))};
    const QString grantee = (m_kind == Snowflake ? u"ROLE "_s : QString()) + quoted(role);
    return {u"GRANT USAGE ON SCHEMA %1 TO %2"_s.arg(quoted(table.schema), grantee),
            u"GRANT SELECT ON TABLE %1 TO %2"_s.arg(nameOf(table), grantee)};
}

} // namespace decant
