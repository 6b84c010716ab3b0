// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Subjects.h"

namespace decant {

/// How rows of one model name those of another, by reference fields or by the source's constraints. Each link has its
/// target's fields.
std::vector<Link> linksBetween(const Model& from, const Model& to);

/// The names of the rows that a column refers to, by their keys. `named` gives the query for those that are wanted,
/// from the columns of the key and the name. Empty where the copy does not have them.
Result<QMap<QString, QString>> referredNames(const Workspace& workspace, const Shape& shape, const QString& column,
                                             const std::function<Query(const QString& key, const QString& name)>& named,
                                             const Cancel& cancel);

/// As withColumnFilter. In a column that shows the names of other rows, plain text is part of such a name.
Result<QString> withTypedFilter(const Workspace& workspace, const Shape& shape, const QString& query,
                                const QString& column, const QString& text, const Cancel& cancel);

/// The way from a row to others.
struct RowLink {
    QString column;        ///< Of the row that it starts at, or of those that it leads to when it goes back.
    bool goesBack = false; ///< To the rows that name this one.
    Subject target;
    QString targetName;
    QString query;
};

/// For a row with all the shape's columns. Links lead to tables of the copy, and to a remote table where an entity has
/// only a model.
Result<std::vector<RowLink>> linksOf(const Workspace& workspace, const Shape& shape, const RowSet::Row& row,
                                     const Cancel& cancel);

} // namespace decant
