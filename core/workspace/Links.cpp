// SPDX-License-Identifier: MIT
#include "core/workspace/Links.h"

#include "core/query/ColumnFilter.h"

namespace decant {
namespace {

QString serviceOf(const Entity& entity)
{
    return entity.locator.left(entity.locator.size() - entity.baseName.size());
}

/// Nothing unless both have the columns, and the row has a value for each.
std::optional<RowLink> followed(const Link& link, bool goesBack, const Shape& from, const RowSet::Row& row,
                                const Shape& to)
{
    RowLink made{.goesBack = goesBack, .target = to.subject, .targetName = to.name};
    for (qsizetype i = 0; i < link.fields.size(); ++i) {
        const Column* own = from.columnOf((goesBack ? link.targetFields : link.fields)[i]);
        const Column* theirs = to.columnOf((goesBack ? link.fields : link.targetFields)[i]);
        const QString value = own ? row[own - from.columns.data()].text.value_or(QString()) : QString();
        if (!theirs || value.isEmpty())
            return std::nullopt;
        made.column = (goesBack ? theirs : own)->name;
        made.query = withCellFilter(made.query, to.entity, theirs->name, value).value_or(QString());
    }
    return made.query.isEmpty() ? std::nullopt : std::optional(made);
}

std::vector<Subject> subjectsOver(const Model& model, const std::vector<Listed>& tables)
{
    std::vector<Subject> subjects;
    for (const Listed& table : tables)
        if (table.parentId == model.id)
            subjects.push_back({Subject::Kind::Table, table.id});
    if (subjects.empty())
        subjects.push_back({Subject::Kind::Model, model.id});
    return subjects;
}

} // namespace

std::vector<Link> linksBetween(const Model& from, const Model& to)
{
    if (from.systemId != to.systemId || serviceOf(from.entity) != serviceOf(to.entity))
        return {};
    std::vector<Link> links = from.entity.links;
    for (const Field& field : from.entity.fields)
        if (!field.reference.isEmpty())
            links.push_back({field.reference,
                             {field.name},
                             field.referenceKey.isEmpty() ? to.entity.key : QStringList{field.referenceKey}});
    std::erase_if(links, [&](const Link& link) {
        return link.entity != to.entity.baseName || link.fields.size() != link.targetFields.size();
    });
    return links;
}

Result<std::vector<RowLink>> linksOf(const Workspace& workspace, const Shape& shape, const RowSet::Row& row,
                                     const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Model> models, catalog.all<Model>());
    TRY_SET(const std::vector<Listed> tables, catalog.list<Table>());
    std::vector<RowLink> found;
    for (const Model& model : models) {
        const std::array links{linksBetween(shape.model, model), linksBetween(model, shape.model)};
        for (const Subject subject :
             links[0].empty() && links[1].empty() ? std::vector<Subject>() : subjectsOver(model, tables)) {
            TRY_SET(const auto other, openSubject(workspace, subject, cancel));
            for (const bool goesBack : {false, true})
                for (const Link& link : links.at(goesBack ? 1 : 0))
                    if (const std::optional<RowLink> way = followed(link, goesBack, shape, row, other->shape()))
                        found.push_back(*way);
        }
    }
    std::ranges::stable_sort(found, {}, &RowLink::goesBack);
    return found;
}

} // namespace decant
