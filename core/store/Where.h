// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"
#include "core/query/Matcher.h"
#include "core/store/Sqlite.h"

namespace decant {

/// A query as SQL over a table of the copy. What SQLite compares just as a Matcher does is left to SQLite, which can
/// use an index for it. The rest calls a Matcher, through functions that exist only on this connection.
/// It must outlive the statements that use it.
class Where {
public:
    /// Given the table as it is stored, it finds text through its indexes too. The SQL then holds only for this state
    /// of the table.
    Where(sqlite::Database& database, const Query& query, const Table* stored = nullptr);
    Q_DISABLE_COPY_MOVE(Where)
    ~Where() = default;

    const QString& sql() const { return m_sql; }

    /// Whether an index over its field would spare the condition a scan.
    static bool canUseIndex(const Condition& condition);
    /// The column as text sorts: ignoring case.
    static QString folded(const QString& column);

private:
    QString print(const Query& query);
    QString callMatcher(const Condition& condition);
    bool matches(std::span<const Value> arguments);

    std::vector<std::pair<Condition, Matcher>> m_matchers;
    sqlite::Database& m_database;
    const Table* m_stored;
    std::string m_folded;
    QString m_sql;
};

} // namespace decant
