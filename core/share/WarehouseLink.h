// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"
#include "core/share/Dialect.h"

#include <QIODevice>

namespace decant {

/// A session with a warehouse, for one thread; PostgreSQL's may change threads between calls.
/// Ending it takes back what is not committed.
class WarehouseLink {
public:
    virtual ~WarehouseLink() = default;

    virtual Result<QList<QStringList>> execute(const QString& sql) = 0;
    /// The rows are in the text format of PostgreSQL's COPY, with binary as `\\x` and hex digits.
    virtual Result<> load(const WarehouseTable& table, QIODevice& rows) = 0;

    Result<> executeAll(const QStringList& statements)
    {
        for (const QString& sql : statements)
            TRY(execute(sql));
        return {};
    }
};

Result<std::unique_ptr<WarehouseLink>> connectToPostgres(const Warehouse& warehouse, const QString& password,
                                                         const Cancel& cancel);
Result<std::unique_ptr<WarehouseLink>> connectByOdbc(const Warehouse& warehouse, const QString& password,
                                                     const Cancel& cancel);

} // namespace decant
