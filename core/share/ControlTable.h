// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/WarehouseLink.h"

namespace decant {

/// The warehouse's own record of the tables that Decant has made there.
class ControlTable {
public:
    struct Entry {
        QString source; ///< The name in the copy.
        std::vector<WarehouseColumn> columns;
        QString mark; ///< Names the last publish, so that the workspace knows whether it was its own.
        qint64 rows = 0;
        qint64 runId = 0;
        QString extractedAt;
        QString publishedAt;
    };

    ControlTable(WarehouseLink& link, const Dialect& dialect, const QString& schema);

    /// Creates it, and the schemas, where they are missing.
    Result<> prepare(const QString& otherSchema);
    Result<std::optional<Entry>> entryOf(const WarehouseTable& table);
    Result<> save(const WarehouseTable& table, const Entry& entry);
    /// None where there is no such table.
    Result<QStringList> columnsOf(const WarehouseTable& table);

private:
    QString column(const char* name) const { return m_dialect.quoted(m_dialect.legal(QLatin1String(name))); }
    QString rowOf(const WarehouseTable& table) const;

    WarehouseLink& m_link;
    const Dialect& m_dialect;
    WarehouseTable m_table;
};

} // namespace decant
