// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/TransformMap.h"
#include "core/query/Query.h"
#include "core/store/Sqlite.h"

#include <QSet>

namespace decant {

/// A read-only table in SQL whose rows come from elsewhere.
class VirtualTable {
public:
    /// What the statement demands of a column. SQLite tests each row again, so a scan may bring more.
    struct Constraint {
        size_t column = 0;
        Operator op = Operator::Equal; ///< Equal, In, or one of the four orders.
        std::vector<Value> values;     ///< None is NULL.
    };

    class Scan {
    public:
        virtual ~Scan() = default;
        /// False behind the last row.
        virtual Result<bool> next() = 0;
        /// Of the current row, for a column that is used.
        virtual Value value(size_t column) = 0;
    };

    virtual ~VirtualTable() = default;
    virtual const std::vector<Column>& columns() const = 0;
    /// The constraints' values last only for the call.
    virtual Result<std::unique_ptr<Scan>> scan(std::span<const Constraint> constraints,
                                               std::span<const size_t> usedColumns) = 0;
};

struct VirtualTableOffer {
    QString name;
    std::function<Result<std::unique_ptr<VirtualTable>>()> open; ///< Called when a statement first names it.
};

struct VirtualTableState {
    QSet<QString> decimalColumns; ///< Of those that are open, like "table.column".
    std::optional<Error> error;   ///< Why one has made a statement fail.
    bool isDeclaring = false;     ///< SQLite then asks its authorizer as if a table were created.
};

/// For this connection alone, which the state must outlive.
void offerVirtualTable(sqlite::Database& database, const VirtualTableOffer& offer, VirtualTableState& state);

} // namespace decant
