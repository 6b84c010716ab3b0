// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// A typed or pasted query as a table keeps it: over source fields, where it names renamed columns as the grid does.
Result<QString> inSourceFields(const QString& query, const Table& table, const Entity& entity);

/// What the source makes of a filter.
struct FilterReport {
    QString sent;          ///< In the source's own language.
    bool isAllSent = true; ///< Otherwise Decant applies the rest, and `matching` is only an upper bound.
    std::optional<qint64> matching;
    std::optional<qint64> total;

    /// Like "122 of 830 rows match."
    QString countText() const;
    QString sentText() const;
};

Result<FilterReport> tryFilter(const Workspace& workspace, Id systemId, const QString& entity, const QString& query,
                               const Cancel& cancel);

} // namespace decant
