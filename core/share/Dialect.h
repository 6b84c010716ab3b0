// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/share/Sizes.h"

namespace decant {

struct WarehouseColumn {
    QString name;
    FieldType type = FieldType::Text;
    Size size;
    bool isKey = false;
};

/// A table as a warehouse has it. Its first column is the id by which Decant replaces and deletes rows.
struct WarehouseTable {
    QString schema;
    QString name;
    std::vector<WarehouseColumn> columns;
};

/// The SQL of one kind of warehouse.
class Dialect {
public:
    explicit Dialect(SqlDialect kind) : m_kind(kind) {}

    /// Of letters, digits and `_`, short enough, and in the case that needs no quotes there.
    QString legal(const QString& name) const;
    QString quoted(QString name) const;
    QString literal(QString text) const;
    QString nameOf(const WarehouseTable& table) const;
    QString typeOf(const WarehouseColumn& column) const;
    /// The table for these fields, whose values take this much room.
    WarehouseTable tableFor(const QString& schema, const Entity& entity, const std::vector<Column>& columns,
                            const std::vector<Size>& sizes) const;

    QString createSchema(const QString& schema) const;
    /// Without its constraints, which are quicker to add to rows that are there.
    QString createTable(const WarehouseTable& table) const;
    QStringList addKeys(const WarehouseTable& table) const;
    QString addColumn(const WarehouseTable& table, const WarehouseColumn& column) const;
    QString widen(const WarehouseTable& table, const WarehouseColumn& column) const;
    /// One of the session's own, with the same columns.
    WarehouseTable stageFor(WarehouseTable table, const QString& name) const;
    /// Takes each value as text.
    QString insertInto(const WarehouseTable& table, qsizetype rows) const;
    /// A condition that the id is one of the table's.
    QString isAmong(const QString& id, const WarehouseTable& table) const;
    /// Where that is quicker than replacing them: updates the rows whose id and key are the same, and takes them off
    /// the stage.
    QStringList updateInPlace(const WarehouseTable& stage, const WarehouseTable& table) const;
    QString copyRows(const WarehouseTable& from, const WarehouseTable& to) const;
    QStringList grantReading(const WarehouseTable& table, const QString& role) const;

    /// Whether a change to a table can be part of a transaction.
    bool hasTransactionalDdl() const { return m_kind == SqlDialect::Postgresql || m_kind == SqlDialect::SqlServer; }
    /// Whether a column's type can grow in place from the one to the other.
    bool canWiden(const WarehouseColumn& from, const WarehouseColumn& to) const;
    QString begin() const { return isMicrosoft() ? u"BEGIN TRANSACTION"_s : u"BEGIN"_s; }

private:
    bool isMicrosoft() const { return m_kind == SqlDialect::SqlServer || m_kind == SqlDialect::Synapse; }
    QString textType(int length) const;
    QString definitionOf(const WarehouseColumn& column) const;
    QString listOf(const WarehouseTable& table) const;

    SqlDialect m_kind;
};

} // namespace decant
