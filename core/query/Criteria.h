// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"
#include "core/query/Search.h"

namespace decant {

/// Which rows a user wants to see, and how, as it was typed.
struct RowRequest {
    QStringList columns; ///< Empty for all but Decant's own.
    QString query;       ///< An encoded query over the columns.
    QString search;
    Calendar calendar;
    bool labels = false; ///< Of choices and references. The query and the search still see stored values.
    QString sortBy;      ///< Before the query's own order.
    bool descending = false;
    qint64 offset = 0;
    std::optional<qint64> limit;
};

/// The same, checked, and with each column in its own spelling.
struct Criteria {
    QStringList columns;
    Query query;
    Search search;
    std::vector<SortKey> order;
    bool reversesTies = false;
    bool labels = false;

    bool selectsEverything() const { return query.selectsEverything() && search.isEmpty(); }
};

/// The entity has a field for each column.
Result<Criteria> criteriaOf(const RowRequest& request, const Entity& entity);

} // namespace decant
