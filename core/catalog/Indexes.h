// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

namespace decant {

/// One index over the named columns, in that order. Nothing changes when the table has it.
Result<> addIndex(Table& table, const QStringList& columns);
Result<> removeIndex(Table& table, const QStringList& columns);

/// Those whose columns the table has.
std::vector<Index> indexesWithin(std::vector<Index> indexes, const Table& table);
Result<> checkIndexes(const Table& table);

std::vector<Column> columnsOf(const Index& index, const Table& table);
/// The shortest index that starts with the column, or null.
const Index* indexLedBy(const Column& column, const Table& table);
bool leadsKey(const Column& column, const Table& table);

/// Whether a column of the field leads one of the table's own indexes.
bool isFieldIndexed(const Table& table, const QString& field);
void setFieldIndexed(Table& table, const QString& field, bool isOn);

} // namespace decant
