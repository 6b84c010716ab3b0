// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

#include <QJsonObject>

namespace decant {

/// Finds a table's rows as they are stored, for a map that looks at them or keeps their values. Columns are counted as
/// in the map, which may be newer than the rows.
class StoredRows {
public:
    struct Held {
        Value value;
        FieldType type = FieldType::Text;
        std::optional<std::string> asSent;
    };

    /// Nothing when the copy has no rows that the source's can be matched with.
    static Result<std::optional<StoredRows>> open(Copy& copy, const Table& table, const QString& origin,
                                                  const QStringList& sourceKey);

    // Each makes the row that it finds the current one.
    Result<bool> findBySourceKey(std::string_view key);
    /// Takes a value for each column.
    Result<bool> findByCoalesceKey(std::span<const Value> values);

    /// False for a column that is new, or now takes another field.
    bool hasSameField(size_t column) const { return m_hasSameField[column]; }
    /// Of the current row.
    Held at(size_t column) const;
    /// Lets go of the current row.
    void release();

private:
    Result<bool> makeCurrent(sqlite::Statement& select);

    std::vector<std::optional<Column>> m_columns;
    std::vector<bool> m_hasSameField;
    std::vector<size_t> m_keyColumns; ///< None when the stored key is another.
    sqlite::Statement m_bySourceKey;
    sqlite::Statement m_byCoalesceKey;
    const sqlite::Statement* m_current = nullptr;
    QJsonObject m_asSent;
    bool m_emptyMatches = true;
};

} // namespace decant
