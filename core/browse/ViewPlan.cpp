// SPDX-License-Identifier: MIT
#include "core/browse/ViewPlan.h"

#include "core/catalog/NamePool.h"

namespace decant {
namespace {

using sqlite::quoted;

Result<std::vector<Column>> columnsFor(const Relation& relation, const Shape& base, const Shape& target)
{
    const std::vector<Column> key = target.key();
    if (key.empty())
        return invalid(
            tr("%1 has no key, so the relation %2 could lead to many rows.").arg(target.name, relation.name));
    if (std::ssize(key) != relation.by.size())
        return invalid(tr("The relation %1 needs a column of %2 for each part of the key of %3: %4.")
                           .arg(relation.name, base.name, target.name, namesIn(key).join(", ")));
    std::vector<Column> by;
    for (const Column& part : key) {
        TRY_SET(const Column column, base.columnWith(relation.by[std::ssize(by)]));
        if (column.type != part.type)
            return invalid(tr("The relation %1 would compare %2, of type %3, with %4, of type %5.")
                               .arg(relation.name, column.name, nameOf(column.type), part.name, nameOf(part.type)));
        by.push_back(column);
    }
    return by;
}

Result<> addColumn(ViewPlan& plan, const View& view, const ViewColumn& column, NamePool& names)
{
    const Relation* relation = findNamed(view.relations, column.relation);
    if (!column.relation.isEmpty() && !relation)
        return invalid(tr("%1 has no relation %2.").arg(view.name, column.relation));
    if (const Result<QString> name = checkedName(column.name); !name)
        return invalid(tr("A column's name will not do."), name.error().message);
    if (names.claim(column.name) != column.name)
        return invalid(tr("Two columns are named %1.").arg(column.name));

    const size_t part = relation ? relation - view.relations.data() + 1 : 0;
    const Shape& from = plan.parts[part].rows->shape();
    TRY_SET(const Column picked, from.columnWith(column.handle));
    plan.picks.push_back({part, picked});
    plan.shape.columns.push_back({.name = column.name,
                                  .field = part == 0 && picked.isCopy() ? picked.field : QString(),
                                  .type = picked.type,
                                  .isKey = part == 0 && picked.isKey});
    Field& field = plan.shape.entity.fields.emplace_back(*findNamed(from.entity.fields, picked.name));
    field.name = column.name;
    field.label = column.description.isEmpty() ? field.label : column.description;
    return {};
}

void describeOrigins(ViewPlan& plan)
{
    Shape& shape = plan.shape;
    for (const ViewPlan::Part& part : plan.parts) {
        const Shape& each = part.rows->shape();
        if (each.isCopied && (!shape.isCopied || each.extractedAt < shape.extractedAt))
            shape.extractedAt = each.extractedAt;
        shape.isCopied |= each.isCopied;
        shape.isLive |= each.isLive;
        shape.hasLabels |= each.hasLabels;
    }
}

QString nameInSql(const Shape& shape)
{
    return "main." + quoted(shape.isLive ? liveName(shape.name) : shape.name);
}

} // namespace

QString liveName(const QString& model)
{
    return "live_" + model;
}

Result<ViewPlan> ViewPlan::of(const View& view, const Opener& open)
{
    if (view.relations.size() > View::mostRelations || view.columns.size() > Table::mostColumns)
        return invalid(
            tr("A view has at most %1 relations and %2 columns.").arg(View::mostRelations).arg(Table::mostColumns));
    ViewPlan plan;
    TRY_SET(plan.parts.emplace_back().rows, open(view.base));
    const Shape& base = plan.parts.front().rows->shape();
    plan.shape = {.subject = {Subject::Kind::View, view.id},
                  .name = view.name,
                  .description = view.description,
                  .entity = {.name = view.name},
                  .model = base.model,
                  .rows = base.rows};
    NamePool relations({});
    for (const Relation& relation : view.relations) {
        TRY(checkedName(relation.name));
        if (relations.claim(relation.name) != relation.name)
            return invalid(tr("Two relations are named %1.").arg(relation.name));
        Part& part = plan.parts.emplace_back();
        TRY_SET(part.rows, open(relation.target));
        TRY_SET(part.by, columnsFor(relation, base, part.rows->shape()));
    }
    if (view.columns.empty())
        return invalid(tr("%1 needs at least one column.").arg(view.name));
    NamePool names({});
    for (const ViewColumn& column : view.columns)
        TRY(addColumn(plan, view, column, names));
    describeOrigins(plan);
    const auto isMark = [](const Pick& pick) { return pick.part == 0 && pick.column.name == "_deleted_at"; };
    if (findNamed(base.columns, u"_deleted_at") && std::ranges::none_of(plan.picks, isMark)) {
        plan.scope = Query::where(u"_deleted_at"_s, Operator::Empty, {});
        plan.shape.rows.reset();
    }
    return plan;
}

QString ViewPlan::sql() const
{
    const auto in = [](size_t part, const Column& column) {
        return u"p%1.%2"_s.arg(QString::number(part), quoted(column.name));
    };
    QStringList selected;
    for (size_t i = 0; i < picks.size(); ++i)
        selected << in(picks[i].part, picks[i].column) + " AS " + quoted(shape.columns[i].name);
    QString from = nameInSql(parts.front().rows->shape()) + " p0";
    for (size_t i = 1; i < parts.size(); ++i) {
        const Shape& target = parts[i].rows->shape();
        QStringList on;
        for (const Column& column : target.key())
            on << in(i, column) + " = " + in(0, parts[i].by[on.size()]);
        from += u" LEFT JOIN %1 p%2 ON %3"_s.arg(nameInSql(target), QString::number(i), on.join(" AND "));
    }
    return u"SELECT %1 FROM %2%3"_s.arg(selected.join(", "), from,
                                        scope.selectsEverything() ? QString() : u" WHERE p0._deleted_at IS NULL"_s);
}

} // namespace decant
