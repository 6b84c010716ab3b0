// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

#include <QMap>

/// The SQL that shapes the copy. Indexes and triggers keep their names when a table is renamed or swapped in, so
/// theirs start with a `tag` that is unique to one build of one table.
namespace decant::schema {

QString sqlType(FieldType type);
QStringList createOwnTables();
QStringList readOnlyTriggers(const QString& name, const QString& tag);

using Renames = QMap<QString, QString>; ///< New names by the old ones.

/// For a table that has `_as_sent`, whose keys follow. So do views.
QStringList rename(const QString& table, const QString& newName, const Renames& columns);

/// Unindexed, and read-only to other programs.
QStringList createTable(const QString& name, const Table& table, const QString& tag);
QString createSourceKeyIndex(const QString& name, const QString& tag);
QString createKeyIndex(const QString& name, const Table& table, const QString& tag);

QString tagFor(Id tableId, Id runId);
QString stageName(Id tableId);

/// A column of the coalesce key, as its index compares it.
QString keyTerm(const Column& column);
QStringList keyTerms(const Table& table);
/// A condition for the rows that the rule for empty keys exempts from the coalesce key.
QString neverMatches(const Table& table);

/// Decant's own columns, as they can be asked for by name.
std::vector<Column> ownColumns();

} // namespace decant::schema
