// SPDX-License-Identifier: MIT
#include "core/workspace/SavedFilters.h"

#include "core/query/ColumnFilter.h"

namespace decant {

Result<std::vector<SavedFilter>> savedFilters(const Workspace& workspace, Subject subject)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(std::vector<SavedFilter> filters, catalog.all<SavedFilter>());
    std::erase_if(filters, [&](const SavedFilter& each) { return each.subject != subject; });
    TRY_SET(const auto rows, filters.empty() ? nullptr : openSubject(workspace, subject, {}));
    for (SavedFilter& filter : filters) {
        QHash<QString, QString> renamed;
        for (qsizetype i = 0; i < filter.columnNames.size(); ++i)
            if (const Result<Column> now = rows->shape().columnWith(filter.columnHandles.value(i));
                now && now->name != filter.columnNames[i])
                renamed.insert(filter.columnNames[i], now->name);
        if (!renamed.isEmpty())
            filter.query =
                withRenamedFields(filter.query, filter.columnNames + ownColumnNames(), renamed).value_or(filter.query);
    }
    return filters;
}

Result<SavedFilter> savedFilter(const Workspace& workspace, Subject subject, const QString& name)
{
    TRY_SET(const std::vector<SavedFilter> filters, savedFilters(workspace, subject));
    if (const SavedFilter* found = findNamed(filters, name.trimmed()))
        return *found;
    return invalid(tr("There is no saved filter named %1.").arg(name), suggestName(name, namesIn(filters)));
}

Result<> saveFilter(const Workspace& workspace, Subject subject, const QString& name, const QString& query,
                    const QString& search)
{
    if (query.trimmed().isEmpty() && search.trimmed().isEmpty())
        return invalid(tr("A saved filter needs a query or a search."));
    TRY_SET(const auto rows, openSubject(workspace, subject, {}));
    TRY(criteriaFor(workspace, rows->shape(), {.query = query, .search = search}));
    SavedFilter filter{.id = savedFilter(workspace, subject, name).value_or(SavedFilter()).id,
                       .subject = subject,
                       .query = query,
                       .search = search};
    TRY_SET(filter.name, checkedName(name));
    for (const Column& column : rows->shape().columns) {
        filter.columnNames << column.name;
        filter.columnHandles << handleOf(column);
    }
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.save(filter);
}

Result<> removeFilter(const Workspace& workspace, Subject subject, const QString& name)
{
    TRY_SET(const SavedFilter filter, savedFilter(workspace, subject, name));
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.remove<SavedFilter>(filter.id);
}

} // namespace decant
