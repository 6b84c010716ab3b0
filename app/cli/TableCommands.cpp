// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/LoadingOptions.h"
#include "app/cli/TableEdit.h"
#include "core/catalog/DefinitionJson.h"
#include "core/catalog/Drift.h"
#include "core/catalog/Indexes.h"
#include "core/catalog/MapEdits.h"
#include "core/workspace/Records.h"
#include "core/workspace/Related.h"
#include "core/workspace/Removal.h"

namespace decant::cli {
namespace {

Result<TableOptions> optionsIn(const Call& call)
{
    TRY_SET(const Loading loading, loadingIn(call, {}));
    return TableOptions{
        call.text("--as"), call.names("--fields"), call.names("--key"), call.text("--query"), 0, loading};
}

Result<> reportAdded(const Call& call, const Added& added)
{
    QJsonArray json;
    QStringList lines;
    for (const auto& [model, table] : added.tables) {
        json << toJson(table);
        lines << tr("Added the table %1.").arg(table.name);
        for (const QString& note : model.entity.notes)
            Output::note(table.name + ": " + note);
        noteRelativeDate(call, table);
        if (!table.hasKey())
            Output::note(
                tr("%1 has no key, so each run replaces it whole. Choose one with: table edit --key.").arg(table.name));
    }
    call.out.result(lines.isEmpty() ? tr("There was nothing to add.") : lines.join(u'\n'), json);
    for (const QString& problem : added.problems)
        Output::note(problem);
    if (!added.problems.isEmpty())
        return fail(tr("Not added: %1 of %2.").arg(added.problems.size()).arg(added.problems.size() + json.size()));
    return {};
}

Result<QStringList> listedNames(const Call& call)
{
    if (!call.has("--list"))
        return QStringList();
    TRY_SET(const QString text, call.fileText("--list"));
    return splitNames(text);
}

Result<> add(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const QStringList listed, listedNames(call));
    TRY_SET(const TableOptions options, optionsIn(call));
    TRY_SET(const Added added,
            addTables(call.workspace, system.id, call.names("ENTITY") + listed, options, call.cancel));
    for (const Extraction& each : added.tables) {
        TRY_SET(const QStringList missing, missingReferences(call.workspace, each));
        if (!missing.isEmpty())
            Output::note(tr("%1 refers to %2. To show their names in %1_display: table references %1")
                             .arg(each.table.name, abridged(missing)));
    }
    return reportAdded(call, added);
}

Result<> addReferences(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Added added, addReferencedTables(call.workspace, table.id, call.cancel));
    return reportAdded(call, added);
}

Result<> addJournal(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Extraction owner, loadExtraction(call.workspace, table.id));
    TRY_SET(const Added added, addJournalTable(call.workspace, owner, call.text("FIELD"), call.cancel));
    return reportAdded(call, added);
}

Result<> addFromModel(const Call& call)
{
    TRY_SET(const Model model, modelFor(call, call.workspace.get<Model>(call.text("MODEL"))));
    TRY_SET(const TableOptions options, optionsIn(call));
    TRY_SET(const Extraction draft, draftTable(call.workspace, model, options));
    TRY_SET(const auto added, createTables(call.workspace, {draft}, call.cancel));
    return reportAdded(call, {added});
}

Result<> edit(const Call& call)
{
    return editTable(call, [&](Table& table, const Entity& entity) -> Result<> {
        if (call.has("--name"))
            table.name = call.text("--name");
        TRY_SET(table.loading, loadingIn(call, table.loading));
        if (call.has("--accept-drift"))
            TRY(followFields(table, entity));
        if (call.has("--key") || call.has("--no-key"))
            TRY(setKey(table, entity, call.names("--key")));
        if (call.has("--fields"))
            TRY(selectFields(table, entity, call.names("--fields")));
        if (call.has("--query"))
            table.filter = call.text("--query");
        TRY_SET(table.restDays, call.number("--rest", table.restDays));

        return {};
    });
}

Result<> list(const Call& call)
{
    TRY_SET(const std::vector<TableStatus> tables, listTables(call.workspace));
    QJsonArray records;
    for (const TableStatus& table : tables)
        records << QJsonObject{{"name", table.name},
                               {"system", table.system.name},
                               {"model", table.model.name},
                               {"rows", table.freshness.rows},
                               {"extracted", instant(table.freshness.extractedAt)},
                               {"status", table.lastRun ? nameOf(table.lastRun->status) : QJsonValue()}};
    call.out.records(records, {"name", "system", "model", "rows", "extracted", "status"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Model model, call.workspace.get<Model>(table.modelId));
    TRY_SET(const Sync sync, syncOf(call.workspace, table.id));
    QJsonObject json = toJson(table);
    json["watermark"] = instant(sync.watermark);
    if (call.out.isJson()) {
        call.out.document(json);
        return {};
    }
    QJsonArray columns;
    for (const Column& column : table.columns)
        columns << QJsonObject{{"name", column.name},
                               {"source", describeSource(column)},
                               {"type", nameOf(column.type)},
                               {"key", column.isKey}};
    call.out.records(columns, {"name", "source", "type", "key"});
    for (const QString& line : describeRules(table.rules))
        call.out.result(line, {});
    for (const Index& index : table.indexes)
        call.out.result(tr("Index: %1").arg(namesIn(columnsOf(index, table)).join(", ")), {});
    if (table.hasSearchIndex)
        call.out.result(tr("It has a search index."), {});
    if (!table.filter.isEmpty())
        call.out.result(tr("Filter: %1").arg(table.filter), {});
    call.out.result(describeLoading(table, model.entity, sync), {});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY(call.approved([&](Approval approval) { return removeTable(call.workspace, table.id, approval, call.cancel); }));
    call.out.result(tr("Removed the table %1.").arg(table.name), QJsonObject{{"removed", table.name}});
    return {};
}

} // namespace

Commands tableCommands()
{
    const Parameter as{"--as", "NAME", tr("The table's name")};
    const Parameter fields{"--fields", "A,B",
                           tr("Only these fields, in this order, with the key and the change field")};
    const Parameter key{"--key", "A,B", tr("The coalesce key, in place of the source's key")};
    return {
        {"table add", tr("Add a model, a table and a one-to-one map"),
         withLoadingOptions({{"SYSTEM"},
                             {"[ENTITY...]"},
                             {"--list", "FILE", tr("A file with more names, or - for standard input")},
                             as,
                             fields,
                             key,
                             queryOption()}),
         add},
        {"table from-model", tr("Add a table over a model that exists"),
         withLoadingOptions({{"MODEL"}, as, fields, key, queryOption()}), addFromModel},
        {"table references", tr("Add the tables that a table's references lead to"), {{"TABLE"}}, addReferences},
        {"table journal", tr("Add a table with the entries of a journal field"), {{"TABLE"}, {"FIELD"}}, addJournal},
        {"table edit", tr("Change a table's name, fields, key, filter or loading"),
         withLoadingOptions(
             withEditOptions({{"TABLE"},
                              {"--name", "NAME", tr("A new name")},
                              fields,
                              key,
                              queryOption(),
                              {"--rest", "DAYS", tr("For so long after a run, run --all leaves it out (0)")},
                              {"--no-key", {}, tr("Have no coalesce key")},
                              {"--accept-drift",
                               {},
                               tr("Take the source's fields as they are now, after a run has stopped for them")}})),
         edit},
        {"table list", tr("List the tables with their rows and freshness"), {}, list},
        {"table show", tr("Show a table's map"), {{"TABLE"}}, show},
        {"table remove", tr("Remove a table with its rows and runs"), {{"TABLE"}, yesFlag()}, remove}};
}

} // namespace decant::cli
