// SPDX-License-Identifier: MIT
#include "core/query/Criteria.h"

#include "core/query/Resolve.h"

namespace decant {

Result<Criteria> criteriaOf(const RowRequest& request, const Entity& entity)
{
    const auto spelled = [&](const QString& name) -> Result<QString> {
        if (const Field* field = findNamed(entity.fields, name))
            return field->name;
        return invalid(tr("%1 has no column %2.").arg(entity.name, name), suggestName(name, namesIn(entity.fields)));
    };
    TRY_SET(const Filter filter, resolveFilter(request.query, entity, request.calendar));
    Criteria criteria{
        .query = filter.query, .order = filter.order, .reversesTies = request.descending, .labels = request.labels};
    TRY_SET(criteria.search, Search::parse(request.search));
    for (const QString& name : request.columns) {
        TRY_SET(criteria.columns.emplace_back(), spelled(name));
    }
    if (!request.sortBy.isEmpty()) {
        TRY_SET(const QString name, spelled(request.sortBy));
        criteria.order.insert(criteria.order.begin(), {name, request.descending});
    }
    return criteria;
}

} // namespace decant
