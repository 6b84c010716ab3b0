// SPDX-License-Identifier: MIT
#include "core/workspace/Views.h"

#include "core/browse/SemanticView.h"
#include "core/catalog/Share.h"
#include "core/store/DisplayViews.h"
#include "core/store/History.h"
#include "core/workspace/Links.h"

namespace decant {
namespace {

Result<Shape> shapeOf(const Workspace& workspace, Subject subject)
{
    if (subject.kind == Subject::Kind::View)
        return invalid(tr("A view reads tables and models, and no other view."));
    TRY_SET(const auto rows, openSubject(workspace, subject, {}));
    return rows->shape();
}

void offer(std::vector<OfferedColumn>& offered, const Shape& shape, const QString& relation)
{
    for (const Column& column : shape.columns) {
        const QString label = findNamed(shape.entity.fields, column.name)->label.simplified();
        offered.push_back(
            {relation.isEmpty() ? column.name : relation + u'.' + column.name,
             column.type,
             {.name = label.isEmpty() ? column.name : label, .relation = relation, .handle = handleOf(column)}});
    }
}

/// Of several references, the one that the relation is named after.
Result<QStringList> guessedColumns(const Shape& base, const Shape& target, const QString& relation)
{
    QList<QStringList> ways;
    for (const Link& link : linksBetween(base.model, target.model)) {
        QStringList names;
        for (const Column& part : target.key())
            if (const Column* column = base.columnOf(link.fields.value(link.targetFields.indexOf(part.field))))
                names << column->name;
        if (names.size() == std::ssize(target.key()))
            ways << names;
    }
    const auto isNamesake = [&](const QStringList& way) {
        return way.join(u',').contains(relation, Qt::CaseInsensitive);
    };
    if (std::ranges::count_if(ways, isNamesake) == 1)
        ways.removeIf(std::not_fn(isNamesake));
    QStringList texts;
    for (const QStringList& way : ways)
        texts << way.join(u',');
    if (ways.size() > 1)
        return invalid(tr("%1 refers to %2 in several ways.").arg(base.name, target.name),
                       tr("Name the columns to relate by: %1.").arg(texts.join(tr(" or "))));
    if (ways.isEmpty() && target.model.entity.isOnInstance && target.model.entity.locator != base.model.entity.locator)
        return invalid(tr("%1 has no reference to %2.").arg(base.name, target.name),
                       tr("Name the column that holds its key."));
    return ways.value(0, namesIn(target.key()));
}

/// Whether both hold the same values.
bool isAlike(Column before, const Column& after)
{
    before.name = after.name;
    before.isMandatory = after.isMandatory;
    before.isKey = after.isKey;
    return before == after;
}

Result<> checkRelationsHold(const View& view, const Table& before, const Table& after)
{
    const Subject subject{Subject::Kind::Table, before.id};
    for (const Relation& relation : view.relations)
        for (const Column& column : before.columns)
            if (const auto now = std::ranges::find(after.columns, column.id, &Column::id);
                now != after.columns.end() && !isAlike(column, *now) &&
                ((view.base == subject && relation.by.contains(handleOf(column))) ||
                 (relation.target == subject && column.isKey)))
                return invalid(
                    tr("The view %1 relates rows by %2, whose values this would change.").arg(view.name, column.name),
                    tr("Remove its relation first."));
    return {};
}

/// A saved filter knows a view's columns by their names.
Result<> followRenames(const Catalog& catalog, const View& view)
{
    TRY_SET(const View before, view.id == 0 ? View() : catalog.get<View>(view.id));
    TRY_SET(std::vector<SavedFilter> filters, catalog.all<SavedFilter>());
    std::erase_if(filters,
                  [&](const SavedFilter& each) { return each.subject != Subject{Subject::Kind::View, view.id}; });
    for (SavedFilter& filter : filters) {
        for (QString& handle : filter.columnHandles) {
            const ViewColumn* old = findNamed(before.columns, handle);
            const auto now = std::ranges::find_if(view.columns, [&](const ViewColumn& each) {
                return old && each.relation == old->relation && each.handle == old->handle;
            });
            handle = now == view.columns.end() ? handle : now->name;
        }
        TRY(catalog.save(filter));
    }
    return {};
}

QStringList handlesIn(const View& view, Subject subject)
{
    QStringList handles;
    for (const Relation& relation : view.base == subject ? view.relations : std::vector<Relation>())
        handles << relation.by;
    for (const ViewColumn& column : view.columns)
        if (const Relation* relation = findNamed(view.relations, column.relation);
            (relation ? relation->target : view.base) == subject)
            handles << column.handle;
    return handles;
}

QStringList keyHandles(const Table& table)
{
    QStringList handles;
    for (const Column& column : table.columns)
        if (column.isKey)
            handles << handleOf(column);
    return handles;
}

} // namespace

Result<View> draftView(const Workspace& workspace, Subject base)
{
    TRY_SET(const Shape shape, shapeOf(workspace, base));
    TRY_SET(const std::vector<Listed> others, workspace.list<View>());
    View view{.name = freeName(tr("%1 view").arg(shape.name), namesIn(others)), .base = base};
    TRY_SET(std::vector<OfferedColumn> offered, offeredColumns(workspace, view));
    for (OfferedColumn& each : offered) {
        each.column.name = freeName(each.column.name, namesIn(view.columns));
        view.columns.push_back(each.column);
    }
    return view;
}

Result<> addRelation(const Workspace& workspace, View& view, QString name, Subject target, QStringList by)
{
    TRY_SET(const Shape base, shapeOf(workspace, view.base));
    TRY_SET(const Shape related, shapeOf(workspace, target));
    const bool isGuess = by.isEmpty();
    name = name.trimmed().isEmpty() ? freeName(related.name, namesIn(view.relations)) : name.trimmed();
    TRY_SET(by, isGuess ? guessedColumns(base, related, name) : by);
    View changed = view;
    Relation& relation = changed.relations.emplace_back(Relation{name, target});
    for (const QString& each : by) {
        const Column* column = findNamed(base.columns, each);
        if (!column)
            return invalid(tr("%1 has no column %2.").arg(base.name, each),
                           isGuess ? tr("Name the columns that hold the key of %1.").arg(related.name)
                                   : suggestName(each, namesIn(base.columns)));
        relation.by << handleOf(*column);
    }
    changed.columns = {{.name = name, .handle = handleOf(base.columns.front())}};
    TRY(planView(workspace, changed, {}));
    view.relations = changed.relations;
    return {};
}

Result<> removeRelation(View& view, const QString& name)
{
    if (std::erase_if(view.relations, [&](const Relation& each) { return sameName(each.name, name); }) == 0)
        return invalid(tr("%1 has no relation %2.").arg(view.name, name));
    std::erase_if(view.columns, [&](const ViewColumn& each) { return sameName(each.relation, name); });
    return {};
}

Result<std::vector<OfferedColumn>> offeredColumns(const Workspace& workspace, const View& view)
{
    std::vector<OfferedColumn> offered;
    TRY_SET(const Shape base, shapeOf(workspace, view.base));
    offer(offered, base, {});
    for (const Relation& relation : view.relations) {
        TRY_SET(const Shape related, shapeOf(workspace, relation.target));
        offer(offered, related, relation.name);
    }
    return offered;
}

QString pathOf(const ViewColumn& column, const std::vector<OfferedColumn>& offered)
{
    const auto found = std::ranges::find_if(offered, [&](const OfferedColumn& each) {
        return each.column.relation == column.relation && each.column.handle == column.handle;
    });
    return found == offered.end() ? QString() : found->path;
}

QString freeNameFor(const ViewColumn& column, const std::vector<ViewColumn>& others)
{
    const bool isTaken = !column.relation.isEmpty() && findNamed(others, column.name);
    return freeName(isTaken ? column.relation + u' ' + column.name : column.name, namesIn(others));
}

Result<> addViewColumn(const Workspace& workspace, View& view, const QString& path, const QString& name)
{
    TRY_SET(const std::vector<OfferedColumn> offered, offeredColumns(workspace, view));
    QStringList paths;
    for (const OfferedColumn& each : offered) {
        paths << each.path;
        if (!sameName(each.path, path.trimmed()))
            continue;
        ViewColumn column = each.column;
        column.name = name.trimmed().isEmpty() ? freeNameFor(column, view.columns) : name.trimmed();

        ViewColumn* namesake = findNamed(view.columns, column.name);
        (namesake ? *namesake : view.columns.emplace_back()) = column;
        return {};
    }
    return invalid(tr("%1 cannot show %2: neither its base nor a relation has that column.").arg(view.name, path),
                   suggestName(path, paths));
}

Result<> removeViewColumn(View& view, const QString& name)
{
    if (std::erase_if(view.columns, [&](const ViewColumn& each) { return sameName(each.name, name); }) == 0)
        return invalid(tr("%1 has no column %2.").arg(view.name, name), suggestName(name, namesIn(view.columns)));
    return {};
}

Result<QString> describeRelation(const Workspace& workspace, const View& view, const Relation& relation)
{
    TRY_SET(const Shape base, shapeOf(workspace, view.base));
    TRY_SET(const QString target, nameOf(workspace, relation.target));
    QStringList names;
    for (const QString& handle : relation.by)
        names << base.columnWith(handle).value_or(Column{.name = u"?"_s}).name;
    return tr("%1, by %2").arg(target, names.join(", "));
}

Result<RowSet> previewView(const Workspace& workspace, const View& view, const Cancel& cancel)
{
    constexpr qint64 shownRows = 20;
    TRY_SET(ViewPlan plan, planView(workspace, view, cancel));
    const auto rows = openSemanticView(std::move(plan));
    TRY_SET(RowPage first,
            rows->pager({.columns = namesIn(rows->shape().columns), .labels = true}, shownRows)->page(0, cancel));
    return std::move(first.rows);
}

Result<View> saveView(const Workspace& workspace, View view, const Cancel& cancel)
{
    TRY_SET(view.name, checkedName(view.name));
    if (view.name.startsWith("sqlite_", Qt::CaseInsensitive) || view.name.startsWith("_decant", Qt::CaseInsensitive) ||
        view.name.startsWith(liveName({}), Qt::CaseInsensitive))
        return invalid(tr("View names that start with sqlite_, live_ or _decant are reserved."));
    if (workspace.get<Table>(view.name) || workspace.get<Mart>(view.name))
        return invalid(tr("A table is named %1.").arg(view.name), tr("Choose another name."));
    for (const QString& suffix : {displayViewName({}), historyName({})})
        if (view.name.endsWith(suffix, Qt::CaseInsensitive) && workspace.get<Table>(view.name.chopped(suffix.size())))
            return invalid(tr("The name %1 belongs to a table.").arg(view.name), tr("Choose another name."));
    for (ViewColumn& column : view.columns)
        column.name = column.name.trimmed();
    TRY(planView(workspace, view, cancel));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.transact([&]() -> Result<> {
        TRY(followRenames(catalog, view));
        return catalog.save(view);
    }));
    return view;
}

Result<> removeView(const Workspace& workspace, Id viewId, Approval approval, const Cancel&)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const View view, catalog.get<View>(viewId));
    if (approval == Approval::Ask)
        return fail(Error::Kind::NeedsApproval,
                    tr("This removes the view %1 with its saved filters. No rows go.").arg(view.name));
    return catalog.remove<View>(viewId);
}

Result<> checkNoViewReads(const Catalog& catalog, const std::function<bool(Subject)>& isRemoved)
{
    TRY_SET(const std::vector<View> views, catalog.all<View>());
    for (const View& view : views)
        if (isRemoved(view.base) || std::ranges::any_of(view.relations, isRemoved, &Relation::target))
            return invalid(tr("The view %1 reads what this would remove.").arg(view.name),
                           tr("Change or remove that view first."));
    return {};
}

Result<> checkViewsKeepColumns(const Catalog& catalog, const Table& before, const Table& after)
{
    const Subject subject{Subject::Kind::Table, before.id};
    TRY_SET(const std::vector<View> views, catalog.all<View>());
    for (const View& view : views) {
        const QStringList used = handlesIn(view, subject);
        TRY(checkRelationsHold(view, before, after));
        if (used.contains("_deleted_at") && after.loading.vanished != Loading::Vanished::Mark)
            return invalid(
                tr("The view %1 uses the column %2, which this would remove.").arg(view.name, u"_deleted_at"),
                tr("Change that view first."));
        for (const Column& column : before.columns)
            if (used.contains(handleOf(column)) && std::ranges::count(after.columns, column.id, &Column::id) == 0)
                return invalid(
                    tr("The view %1 uses the column %2, which this would remove.").arg(view.name, column.name),
                    tr("Change that view first."));
        if (std::ranges::count(view.relations, subject, &Relation::target) > 0 &&
            keyHandles(before) != keyHandles(after))
            return invalid(tr("The view %1 finds rows by the key that this would change.").arg(view.name),
                           tr("Remove its relation first."));
    }
    return {};
}

} // namespace decant
