// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/saprfc/Dictionary.h"

namespace decant::saprfc {

/// A table as far as this system can send it exactly.
struct TableShape {
    /// Where an amount's currency is: in its own row, or in the row of another table that has the same `key`.
    struct Currency {
        QString table;
        QString field;
        QStringList key;

        bool operator==(const Currency&) const = default;
    };

    AbapTable table; ///< Without the fields that cannot be read.
    TableFunction function;
    bool isDelimited = false;            ///< Its key comes whole only in delimited rows.
    QHash<QString, Currency> currencies; ///< By amount.
    Entity entity;

    static Result<std::shared_ptr<const TableShape>> of(HttpClient& http, const QString& name);
    /// Of a row, what the key leaves to other fields.
    int room() const;
};

} // namespace decant::saprfc
