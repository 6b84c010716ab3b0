// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Loading.h"
#include "core/catalog/TransformMap.h"

namespace decant {

/// A named read over a system, with the entity as it was last described.
struct Model {
    Id id = 0;
    QString name;
    Id systemId = 0;
    Entity entity;

    bool operator==(const Model&) const = default;
};

struct KnownField {
    QString name;
    FieldType type = FieldType::Text;

    bool operator==(const KnownField&) const = default;
};

using Index = QList<int>; ///< The ids of its columns.

/// An extraction table. Its columns are both the selected fields and the transform map.
struct Table {
    static constexpr size_t mostColumns = 1990; ///< SQLite's 2,000, less Decant's own.

    Id id = 0;
    QString name;
    Id modelId = 0;
    std::vector<Column> columns;
    int lastColumnId = 0;
    QString filter;                      ///< An encoded query over source fields.
    std::vector<KnownField> knownFields; ///< What the source offered when the table last followed it.
    int restDays = 0;                    ///< Running all tables leaves this one out for so long after a run.
    Loading loading;
    MapRules rules;
    MapLimits limits;
    std::vector<Index> indexes; ///< Beside the key's.
    bool hasSearchIndex = false;

    /// The selection: the fields that columns name, in order, each once.
    QStringList fields() const;
    /// Those, and the others that scripts and conversions read.
    QStringList inputs() const;
    bool hasKey() const { return std::ranges::any_of(columns, &Column::isKey); }
    /// The tables that its columns look values up in.
    QList<Id> lookupTables() const;
    /// Whether both make the same of a source row, under whichever names.
    bool mapsLike(const Table& other) const;
    /// The fields behind the coalesce key.
    QStringList keyFields() const;

    bool operator==(const Table&) const = default;
};

struct TableState {
    bool isStale = false; ///< As the last alert said.
};

/// Each script that is not empty, after words for it like "the script onBefore".
std::vector<std::pair<QString, Script*>> scriptsOf(Table& table);
QString scriptName(const Column& column);
QString scriptName(MapRules::Event event);

const QStringList& ownColumnNames();
/// Whether Decant keeps this column name for itself.
bool isOwnColumn(const QString& name);

std::vector<KnownField> knownFieldsOf(const Entity& entity);

/// A one-to-one map of `fields` (all when empty), keyed by `key` (the source's when empty).
/// The key and the change field are added when `fields` leaves them out.
Result<Table> defaultTable(const Entity& entity, const QStringList& fields = {}, const QStringList& key = {},
                           const Loading& loading = {});

/// Makes `fields` the table's selection, in that order. Columns of fields that stay are kept as they are, and so are
/// those of the key and the change field.
Result<> selectFields(Table& table, const Entity& entity, const QStringList& fields);

/// The fields that selectFields never drops.
QStringList requiredFields(const Table& table, const Entity& entity);

/// Makes these columns the coalesce key. A field that has no column yet gets one.
Result<> setKey(Table& table, const Entity& entity, const QStringList& names);

/// The table as it is stored: checked against its entity, and with an id for each new column.
Result<Table> checked(Table table, const Entity& entity);

/// `wanted`, with a number added when one of `taken` has that name.
QString freeName(const QString& wanted, const QStringList& taken);

} // namespace decant
