// SPDX-License-Identifier: MIT
#include "core/workspace/Links.h"

#include "core/query/ColumnFilter.h"
#include "core/sources/join/JoinShape.h"
#include "core/workspace/Tables.h"

#include <QRegularExpression>

namespace decant {
namespace {

constexpr qint64 mostNames = 100;

QString serviceOf(const Entity& entity)
{
    return joinsIn(entity.locator)
        .first.chopped(std::min(entity.baseName.size(), joinsIn(entity.locator).first.size()));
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
    for (Link& link : links)
        link = completed(link, from.entity, to.entity);
    std::erase_if(links, [&](const Link& link) {
        return link.entity != to.entity.baseName || link.fields.size() != link.targetFields.size();
    });
    return links;
}

Result<QMap<QString, QString>> referredNames(const Workspace& workspace, const Shape& shape, const QString& column,
                                             const std::function<Query(const QString&, const QString&)>& named,
                                             const Cancel& cancel)
{
    TRY_SET(const Field field, shape.entity.field(column));
    TRY_SET(const std::vector<TableStatus> tables,
            field.reference.isEmpty() ? std::vector<TableStatus>() : listTables(workspace));
    QMap<QString, QString> names;
    for (const TableStatus& table : tables) {
        TRY_SET(const Model model,
                table.system.id == shape.model.systemId ? workspace.get<Model>(table.model.id) : Model());
        if (model.entity.name != field.reference)
            continue;
        TRY_SET(const auto rows, openSubject(workspace, {Subject::Kind::Table, table.id}, cancel));
        const Column* key =
            rows->shape().columnOf(field.referenceKey.isEmpty() ? model.entity.key.value(0) : field.referenceKey);
        const Column* name = rows->shape().columnOf(model.entity.displayField);
        if (!key || !name)
            continue;
        TRY_SET(const RowPage page,
                rows->pager({.columns = {key->name, name->name}, .query = named(key->name, name->name)}, mostNames + 1)
                    ->page(0, cancel));
        for (const RowSet::Row& row : page.rows.rows)
            names.insert(row[0].text.value_or(QString()), row[1].text.value_or(QString()));
    }
    return names;
}

Result<QString> withTypedFilter(const Workspace& workspace, const Shape& shape, const QString& query,
                                const QString& column, const QString& text, const Cancel& cancel)
{
    static const QRegularExpression plain(uR"(^(=?)\s*(?!NULL$)([^<>!=].*)$)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = plain.match(text.trimmed());
    const auto named = [&](const QString&, const QString& name) {
        return Query::where(name, match.captured(1).isEmpty() ? Operator::Contains : Operator::Equal,
                            match.captured(2).toStdString());
    };
    TRY_SET(const auto names,
            match.hasMatch() ? referredNames(workspace, shape, column, named, cancel) : QMap<QString, QString>());
    if (names.size() > mostNames)
        return invalid(tr("Over %1 names in %2 have that in them.").arg(mostNames).arg(column), tr("Type more of it."));
    return names.isEmpty() ? withColumnFilter(query, shape.entity, column, text)
                           : withOneOf(query, shape.entity, column, names.keys());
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
