// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/Export.h"
#include "core/share/SharedRows.h"
#include "core/share/Sizes.h"

#include <QTemporaryFile>

namespace decant {

/// What a warehouse lacks of some rows, on the disk and measured, as WarehouseLink::load takes it.
struct Spool {
    /// What the warehouse was last sent.
    struct Sent {
        std::vector<qint64> ids; ///< In rising order.
        Id runId = 0;
    };

    /// Takes the rows in parts, in the file's place, with the sizes of all so far. It is called at least once.
    using Forward = std::function<Result<>(QByteArray rows, const std::vector<Size>& sizes)>;

    QTemporaryFile rows;
    qint64 count = 0;
    std::vector<Size> sizes;
    std::vector<qint64> ids;  ///< Of all rows, in rising order. Unless it is a table, their hashes.
    std::vector<qint64> gone; ///< Those that were sent, and are no more.

    /// All rows, where nothing was sent.
    static Result<std::unique_ptr<Spool>> of(SharedRows& source, const std::optional<Sent>& sent, const QString& folder,
                                             const RowsDone& progress, const Forward& forward = {});
};

} // namespace decant
