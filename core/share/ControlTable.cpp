// SPDX-License-Identifier: MIT
#include "core/share/ControlTable.h"

namespace decant {

namespace {

/// Like `name text 40 0 key, amount decimal 13 2`. A legal name has no blanks or commas.
QString textOf(const std::vector<WarehouseColumn>& columns)
{
    QStringList parts;
    for (const WarehouseColumn& each : columns)
        parts << u"%1 %2 %3 %4"_s.arg(each.name, nameOf(each.type)).arg(each.size.length).arg(each.size.scale) +
                     (each.isKey ? u" key"_s : QString());
    return parts.join(", ");
}

std::vector<WarehouseColumn> columnsIn(const QString& text)
{
    std::vector<WarehouseColumn> columns;
    for (const QString& part : text.split(u", "_s, Qt::SkipEmptyParts)) {
        const QStringList words = part.split(u' ');
        columns.push_back({words[0],
                           fromName<FieldType>(words.value(1)).value_or(FieldType::Text),
                           {words.value(2).toInt(), words.value(3).toInt()},
                           words.size() > 4});
    }
    return columns;
}

} // namespace

ControlTable::ControlTable(WarehouseLink& link, const Dialect& dialect, const QString& schema)
    : m_link(link), m_dialect(dialect), m_table{dialect.legal(schema), dialect.legal(u"_decant_tables"_s)}
{
    using enum FieldType;
    m_table.columns = {
        {"table_schema", Text, {128}}, {"table_name", Text, {128}}, {"source", Text},    {"layout", Text},
        {"mark", Text, {64}},          {"row_count", Integer},      {"run_id", Integer}, {"extracted_at", DateTime},
        {"published_at", DateTime}};
    for (WarehouseColumn& each : m_table.columns)
        each.name = dialect.legal(each.name);
}

Result<> ControlTable::prepare(const QString& otherSchema)
{
    for (const QString& schema : {m_table.schema, otherSchema}) {
        TRY_SET(const auto found, m_link.execute("SELECT 1 FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME = " +
                                                 m_dialect.literal(schema)));
        if (found.isEmpty())
            TRY(m_link.execute(m_dialect.createSchema(schema)));
    }
    TRY_SET(const QStringList columns, columnsOf(m_table));
    return m_link.executeAll(columns.isEmpty() ? QStringList{m_dialect.createTable(m_table)} : QStringList());
}

Result<QStringList> ControlTable::columnsOf(const WarehouseTable& table)
{
    TRY_SET(
        const auto rows,
        m_link.execute(
            u"SELECT COLUMN_NAME FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = %1 AND TABLE_NAME = %2 ORDER BY ORDINAL_POSITION"_s
                .arg(m_dialect.literal(table.schema), m_dialect.literal(table.name))));
    QStringList names;
    for (const QStringList& row : rows)
        names << row;
    return names;
}

QString ControlTable::rowOf(const WarehouseTable& table) const
{
    return u"FROM %1 WHERE %2 = %3 AND %4 = %5"_s.arg(m_dialect.nameOf(m_table), column("table_schema"),
                                                      m_dialect.literal(table.schema), column("table_name"),
                                                      m_dialect.literal(table.name));
}

Result<std::optional<ControlTable::Entry>> ControlTable::entryOf(const WarehouseTable& table)
{
    TRY_SET(const auto rows, m_link.execute(u"SELECT %1, %2, %3, %4 %5"_s.arg(
                                 column("source"), column("layout"), column("mark"), column("run_id"), rowOf(table))));
    if (rows.isEmpty())
        return std::nullopt;
    return Entry{
        .source = rows[0][0], .columns = columnsIn(rows[0][1]), .mark = rows[0][2], .runId = rows[0][3].toLongLong()};
}

Result<> ControlTable::save(const WarehouseTable& table, const Entry& entry)
{
    const auto instant = [this](const QString& text) { return text.isEmpty() ? u"NULL"_s : m_dialect.literal(text); };
    const QStringList values{m_dialect.literal(table.schema), m_dialect.literal(table.name),
                             m_dialect.literal(entry.source), m_dialect.literal(textOf(entry.columns)),
                             m_dialect.literal(entry.mark),   QString::number(entry.rows),
                             QString::number(entry.runId),    instant(entry.extractedAt),
                             instant(entry.publishedAt)};
    return m_link.executeAll(
        {"DELETE " + rowOf(table), u"INSERT INTO %1 VALUES (%2)"_s.arg(m_dialect.nameOf(m_table), values.join(", "))});
}

} // namespace decant
