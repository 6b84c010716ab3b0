// SPDX-License-Identifier: MIT
#include "core/workspace/Subjects.h"

#include "core/browse/CopiedTable.h"
#include "core/browse/RemoteTable.h"
#include "core/browse/SemanticView.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Links.h"
#include "core/workspace/Tables.h"

namespace decant {
namespace {

using Kind = Subject::Kind;

Result<std::vector<Listed>> listOf(const Workspace& workspace, Subject::Kind kind)
{
    if (kind == Kind::Table)
        return workspace.list<Table>();
    return kind == Kind::Model ? workspace.list<Model>() : workspace.list<View>();
}

} // namespace

Result<Subject> subjectNamed(const Workspace& workspace, const QString& name)
{
    QStringList known;
    for (const auto& [kind, prefix] :
         {std::pair(Kind::Table, QString()), {Kind::View, {}}, {Kind::Model, liveName({})}, {Kind::Model, {}}}) {
        TRY_SET(const std::vector<Listed> all, listOf(workspace, kind));
        for (const Listed& each : all) {
            if (sameName(prefix + each.name, name.trimmed()))
                return Subject{kind, each.id};
            known << prefix + each.name;
        }
    }
    return invalid(tr("There is no table named %1, and no such view or model.").arg(name), suggestName(name, known));
}

Result<QString> nameOf(const Workspace& workspace, Subject subject)
{
    TRY_SET(const std::vector<Listed> all, listOf(workspace, subject.kind));
    const auto found = std::ranges::find(all, subject.id, &Listed::id);
    if (found == all.end())
        return invalid(tr("That %1 no longer exists.").arg(nameOf(subject.kind)));
    return subject.kind == Kind::Model ? liveName(found->name) : found->name;
}

Result<std::shared_ptr<const Browsable>> openSubject(const Workspace& workspace, Subject subject, const Cancel& cancel)
{
    if (subject.kind == Kind::Table)
        return openCopiedTable(workspace.paths().copy(), subject.id, cancel);
    if (subject.kind == Kind::Model) {
        TRY_SET(const auto model, workspace.get<Model>(subject.id));
        return openRemoteTable(model, std::bind_front(openForBrowsing, workspace, model.systemId));
    }
    TRY_SET(const auto view, workspace.get<View>(subject.id));
    TRY_SET(ViewPlan plan, planView(workspace, view, cancel));
    return openSemanticView(std::move(plan));
}

Result<ViewPlan> planView(const Workspace& workspace, const View& view, const Cancel& cancel)
{
    return ViewPlan::of(view, [&](Subject part) -> Result<std::shared_ptr<const Browsable>> {
        if (part.id == 0 || part.kind == Kind::View)
            return invalid(tr("A view reads tables and models, and no other view."));
        return openSubject(workspace, part, cancel);
    });
}

Result<Criteria> criteriaFor(const Workspace& workspace, const Shape& shape, RowRequest request)
{
    if (!request.calendar.now.isValid() && !request.query.isEmpty()) {
        TRY_SET(request.calendar, workspace.calendar());
    }
    if (request.columns.isEmpty())
        request.columns = namesIn(shape.columns);
    return criteriaOf(request, shape.entity);
}

Result<> readRows(const Workspace& workspace, Subject subject, const RowRequest& request, RowSink& sink,
                  const Cancel& cancel)
{
    constexpr qint64 mostRowsAtATime = 2000;
    if (subject.kind == Kind::Table)
        return readRows(workspace, subject.id, request, sink, cancel);

    TRY_SET(const auto rows, openSubject(workspace, subject, cancel));
    TRY_SET(const Criteria criteria, criteriaFor(workspace, rows->shape(), request));
    std::vector<Column> columns;
    for (const QString& name : criteria.columns) {
        Column& column = columns.emplace_back(*findNamed(rows->shape().columns, name));
        if (request.labels && !findNamed(rows->shape().entity.fields, name)->choices.empty())
            column.type = FieldType::Text;
    }
    const qint64 end = request.limit ? request.offset + *request.limit : std::numeric_limits<qint64>::max();
    qint64 place = 0;
    return readPages(*rows->pager(criteria, std::clamp<qint64>(end, 1, mostRowsAtATime)), cancel,
                     [&](const RowPage& page) {
                         if (place == 0)
                             sink.begin(columns);
                         for (const RowSet::Row& row : page.rows.rows) {
                             if (place >= request.offset && place < end)
                                 passOn(row, columns, sink);
                             ++place;
                         }
                         return place < end;
                     });
}

Result<Profile> profileColumn(const Workspace& workspace, Subject subject, const QString& column,
                              const RowRequest& request, const Cancel& cancel)
{
    TRY_SET(const auto rows, openSubject(workspace, subject, cancel));
    const Shape& shape = rows->shape();
    TRY_SET(const Criteria criteria,
            criteriaFor(
                workspace, shape,
                {.columns = {column}, .query = request.query, .search = request.search, .calendar = request.calendar}));
    const Field& field = *findNamed(shape.entity.fields, criteria.columns.front());
    TRY_SET(Profile profile, rows->profile({.name = field.name, .type = field.type}, criteria, cancel));
    const auto ofBars = [&](const QString& key, const QString&) {
        Condition oneOf{key, Operator::In};
        for (const Profile::Bar& bar : profile.bars)
            oneOf.values.push_back(bar.label.toStdString());
        return Query::of(oneOf);
    };
    TRY_SET(const auto names, request.labels && !profile.bars.empty()
                                  ? referredNames(workspace, shape, field.name, ofBars, cancel)
                                  : QMap<QString, QString>());
    for (Profile::Bar& bar : profile.bars) {
        bar.label = names.value(bar.label, bar.label);
        const auto choice = std::ranges::find(field.choices, bar.label, &Choice::value);
        if (field.type == FieldType::Boolean)
            bar.label = toQString(spelledForQuery(bar.label, field.type));
        else if (request.labels && choice != field.choices.end())
            bar.label = choice->label;
    }
    return profile;
}

} // namespace decant
