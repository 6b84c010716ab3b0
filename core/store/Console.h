// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/RowSink.h"
#include "core/store/VirtualTable.h"

namespace decant {

struct ConsoleRequest {
    QString sql; ///< One statement.
    std::optional<qint64> limit;
    QMap<QString, QString> views; ///< Statements by the name that they go by, for this one alone.
};

/// Runs a user's statement on the copy at this path. SQLite's authorizer refuses all that does more than read.
/// Gives whether there are rows past the limit.
Result<bool> runReadOnly(const QString& path, const ConsoleRequest& request, std::span<const VirtualTableOffer> offers,
                         RowSink& sink, const Cancel& cancel);

} // namespace decant
