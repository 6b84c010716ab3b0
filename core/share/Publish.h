// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/Export.h"
#include "core/share/SharedRows.h"
#include "core/share/WarehouseLink.h"

namespace decant {

struct PublishPlan {
    Warehouse warehouse;
    std::optional<Role> role;
    QString folder; ///< Keeps the ids that each table was sent.
    QDateTime now;
    RowsDone progress;
};

struct Published {
    QString table; ///< With its schema.
    bool isFull = false;
    qint64 rows = 0;
    qint64 sent = 0;
    qint64 deleted = 0;
};

/// Makes the warehouse's table equal to the rows, in one transaction.
Result<Published> publish(SharedRows& rows, WarehouseLink& link, const PublishPlan& plan);

/// The statements that would create the table.
Result<QStringList> ddlOf(SharedRows& rows, SqlDialect dialect, const QString& schema);

} // namespace decant
