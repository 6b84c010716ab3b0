// SPDX-License-Identifier: MIT
#include "core/store/UserIndexes.h"

#include "core/catalog/Indexes.h"

namespace decant {

Result<> followIndexes(sqlite::Database& database, const Table& table)
{
    const QString prefix = u"_decant_index_%1"_s.arg(table.id);
    QMap<QString, QString> wanted;
    for (const Index& index : indexesWithin(table.indexes, table)) {
        const std::vector<Column> columns = columnsOf(index, table);
        QString name = prefix;
        QStringList terms;
        for (const Column& column : columns) {
            name += u'_' + QString::number(column.id);
            terms << sqlite::quoted(column.name);
        }
        wanted.insert(name, terms.join(", "));
        if (columns.front().type == FieldType::Text)
            wanted.insert(u"%1_order_%2"_s.arg(prefix).arg(index.front()), terms.front() + " COLLATE NOCASE");
    }

    QStringList statements;
    TRY_SET(sqlite::Statement existing,
            database.prepare(u"SELECT name FROM pragma_index_list(%1) WHERE name GLOB '%2_*'"_s.arg(
                sqlite::literal(table.name), prefix)));
    TRY(existing.forEach([&](const sqlite::Statement& row) {
        if (const QString name = toQString(row.text(0)); wanted.remove(name) == 0)
            statements << "DROP INDEX " + sqlite::quoted(name);
    }));
    for (const auto& [name, terms] : wanted.asKeyValueRange())
        statements << u"CREATE INDEX %1 ON %2 (%3)"_s.arg(name, sqlite::quoted(table.name), terms);
    return database.execute(statements);
}

} // namespace decant
