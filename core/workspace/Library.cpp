// SPDX-License-Identifier: MIT
#include "core/workspace/Library.h"

#include "core/catalog/Indexes.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Schedules.h"
#include "core/workspace/TableChecks.h"

namespace decant {

namespace {

Result<std::vector<Template>> named(const System& system, const QStringList& names)
{
    std::vector<Template> all = templatesFor(system);
    std::vector<Template> chosen;
    for (const QString& name : names) {
        const Template* found = findNamed(all, QString(name).remove(u' '));
        if (!found)
            return invalid(tr("There is no standard model %1 for %2.").arg(name, system.name),
                           suggestName(name, namesIn(all)));
        if (!findNamed(chosen, found->name))
            chosen.push_back(*found);
    }
    return names.isEmpty() ? all : chosen;
}

Result<Extraction> draftOf(const Workspace& workspace, Source& source, Id systemId, Fitting& fitting)
{
    const Template& standard = fitting.standard;
    TRY_SET(const Entity entity, source.describe(standard.locator()));
    QStringList fields;
    QHash<QString, QString> columnNames;
    for (const QString& each : standard.fields) {
        const Field* field = findNamed(entity.fields, each.section(u'=', 0, 0));
        (field ? fields : fitting.dropped) << (field ? field->name : each.section(u'=', 0, 0));
        columnNames.insert(field ? field->name : QString(), each.section(u'=', -1));
    }
    const auto offered = [&](const QString& name) { return findNamed(entity.fields, name) ? name : QString(); };
    const Loading loading{.tracksChanges = !offered(standard.changeField).isEmpty(),
                          .changeField = offered(standard.changeField),
                          .changeTimeField = offered(standard.changeTimeField)};
    TRY_SET(Table table, defaultTable(entity, fields, {}, loading));
    for (Column& column : table.columns)
        column.name = columnNames.value(column.field, column.name);
    table.name = standard.name;
    table.filter = standard.filter;
    Extraction draft{{.systemId = systemId, .entity = entity}, table};
    TRY(checkTable(workspace, draft, &source));
    for (const QString& column : standard.indexes)
        if (findNamed(draft.table.columns, column))
            TRY(addIndex(draft.table, {column}));
    return draft;
}

bool isThere(const Workspace& workspace, const Extraction& draft)
{
    const Model model =
        workspace.get<Model>(workspace.get<Table>(draft.table.name).value_or(Table()).modelId).value_or(Model());
    return model.systemId == draft.model.systemId && model.entity.locator == draft.model.entity.locator;
}

Result<> joinSchedule(const Workspace& workspace, const System& system, Pace pace,
                      const std::vector<Extraction>& tables, const Cancel& cancel)
{
    const QString name = (pace == Pace::Hourly ? tr("%1 hourly") : tr("%1 nightly")).arg(system.name);
    Result<Schedule> known = workspace.get<Schedule>(name);
    if (!known || known->systemId != system.id || !known->query.isEmpty() || !known->queryScript.isEmpty())
        return scheduleTables(workspace, tables, {.timing = timingOf(pace)}, name, cancel);
    for (const Extraction& each : tables)
        known->tableIds.push_back(each.table.id);
    TRY(saveSchedule(workspace, *known, cancel));
    return {};
}

} // namespace

Pace paceOf(const Template& standard)
{
    return standard.dataClass == Template::Class::Transaction && !standard.changeField.isEmpty() ? Pace::Hourly
                                                                                                 : Pace::Nightly;
}

QString Fitting::text() const
{
    if (!draft)
        return draft.error().text();
    return dropped.isEmpty() ? tr("Fits") : tr("Fits without %1").arg(abridged(dropped));
}

Result<std::vector<Fitting>> checkTemplates(const Workspace& workspace, Id systemId, const QStringList& names,
                                            const Cancel& cancel)
{
    TRY_SET(const System system, workspace.get<System>(systemId));
    TRY_SET(const std::vector<Template> templates, named(system, names));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    std::vector<Fitting> fittings;
    for (const Template& standard : templates) {
        Fitting& fitting = fittings.emplace_back(Fitting{standard});
        fitting.draft = draftOf(workspace, *source, systemId, fitting);
        // What is wrong with the system is no fault of one template.
        if (!fitting.draft && fitting.draft.error().kind != Error::Kind::Invalid &&
            fitting.draft.error().kind != Error::Kind::Failed)
            return Failure(fitting.draft.error());
    }
    return fittings;
}

Result<Added> addTemplates(const Workspace& workspace, Id systemId, const QStringList& names, bool schedules,
                           const Cancel& cancel)
{
    TRY_SET(const System system, workspace.get<System>(systemId));
    TRY_SET(const std::vector<Fitting> fittings, checkTemplates(workspace, systemId, names, cancel));
    TRY_SET(const std::vector<Listed> tables, workspace.list<Table>());
    TRY_SET(const std::vector<Listed> views, workspace.list<View>());
    Added added;
    std::vector<Pace> paces;
    for (const Fitting& fitting : fittings) {
        if (fitting.draft && isThere(workspace, *fitting.draft)) {
            added.problems << tr("%1 is there already.").arg(fitting.standard.name);
            continue;
        }
        if (!fitting.draft) {
            added.problems << u"%1: %2"_s.arg(fitting.standard.name, fitting.text());
            continue;
        }
        Table& table = added.tables.emplace_back(*fitting.draft).table;
        table.name = freeName(table.name, namesIn(tables) + namesIn(views));
        paces.push_back(table.loading.tracksChanges ? paceOf(fitting.standard) : Pace::Nightly);
    }
    if (added.tables.empty())
        return invalid(added.problems.join(u' '));
    TRY_SET(added.tables, createTables(workspace, added.tables, cancel));
    for (const Pace pace : schedules ? QList{Pace::Nightly, Pace::Hourly} : QList<Pace>()) {
        std::vector<Extraction> alike;
        for (size_t i = 0; i < paces.size(); ++i)
            if (paces[i] == pace)
                alike.push_back(added.tables[i]);
        TRY(joinSchedule(workspace, system, pace, alike, cancel));
    }
    return added;
}

} // namespace decant
