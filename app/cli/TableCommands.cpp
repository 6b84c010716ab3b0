// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Tables.h"

namespace decant::cli {
namespace {

TableOptions optionsIn(const Call& call)
{
    return {call.text("--as"), call.names("--fields"), call.names("--key"), !call.has("--no-delta")};
}

void reportAdded(const Call& call, const std::vector<Extraction>& added)
{
    QJsonArray json;
    QStringList lines;
    for (const auto& [model, table] : added) {
        json << toJson(table);
        lines << tr("Added the table %1.").arg(table.name);
        for (const QString& note : model.entity.notes)
            Output::note(table.name + ": " + note);
        if (table.keyFields().isEmpty())
            Output::note(
                tr("%1 has no key, so each run replaces it whole. Choose one with: table edit --key.").arg(table.name));
    }
    call.out.result(lines.join(u'\n'), json);
}

Result<> add(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const auto added, addTables(call.workspace, system.id, call.given["ENTITY"], optionsIn(call), call.cancel));
    reportAdded(call, added);
    return {};
}

Result<> addFromModel(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    TRY_SET(const Extraction draft, draftTable(call.workspace, model, optionsIn(call)));
    TRY_SET(const auto added, createTables(call.workspace, {draft}, call.cancel));
    reportAdded(call, added);
    return {};
}

Result<> change(const Call& call, const std::function<Result<>(Table&, const Entity&)>& apply)
{
    TRY_SET(Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Model model, call.workspace.get<Model>(table.modelId));
    TRY(apply(table, model.entity));
    TRY_SET(table, saveTable(call.workspace, table, call.cancel));
    TRY_SET(const bool pending, awaitsRun(call.workspace, table));
    const QString sentence =
        pending ? tr("Saved the table %1. Its rows follow with the next run.") : tr("Saved the table %1.");
    call.out.result(sentence.arg(table.name), toJson(table));
    return {};
}

Result<> map(const Call& call)
{
    ColumnChange wanted{call.text("COLUMN"), call.text("--from"), {}, call.text("--rename"), call.has("--remove")};
    if (call.has("--type")) {
        TRY_SET(wanted.type, call.choice("--type", FieldType::Text));
    }
    return change(call, [&](Table& table, const Entity& entity) { return changeColumn(table, entity, wanted); });
}

Result<> edit(const Call& call)
{
    return change(call, [&](Table& table, const Entity& entity) -> Result<> {
        if (call.has("--name"))
            table.name = call.text("--name");
        if (call.has("--key") || call.has("--no-key"))
            TRY(setKey(table, entity, call.names("--key")));
        if (call.has("--fields"))
            TRY(selectFields(table, entity, call.names("--fields")));
        TRY_SET(table.deleteLimitPercent, call.number("--delete-limit", table.deleteLimitPercent));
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
    const QJsonObject json = toJson(table);
    if (call.out.isJson())
        call.out.document(json);
    else
        call.out.records(json["columns"].toArray(), {"name", "field", "type", "key"});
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
        {"table add",
         tr("Add a model, a table and a one-to-one map"),
         {{"SYSTEM"}, {"ENTITY..."}, as, fields, key, {"--no-delta", {}, tr("Do not add the change field")}},
         add},
        {"table from-model", tr("Add a table over a model that exists"), {{"MODEL"}, as, fields, key}, addFromModel},
        {"table map",
         tr("Add or change one column"),
         {{"TABLE"},
          {"COLUMN"},
          {"--from", "FIELD", tr("The field that it takes")},
          {"--type", "TYPE",
           tr("text, integer, boolean, decimal, real, date, time, datetime, duration, binary or json")},
          {"--rename", "NAME", tr("A new name")},
          {"--remove", {}, tr("Remove the column")}},
         map},
        {"table edit",
         tr("Change a table's name, fields, key or delete limit"),
         {{"TABLE"},
          {"--name", "NAME", tr("A new name")},
          fields,
          key,
          {"--no-key", {}, tr("Have no coalesce key")},
          {"--delete-limit", "PERCENT", tr("A run that would delete more of the rows stops (25)")}},
         edit},
        {"table list", tr("List the tables with their rows and freshness"), {}, list},
        {"table show", tr("Show a table's map"), {{"TABLE"}}, show},
        {"table remove", tr("Remove a table with its rows and runs"), {{"TABLE"}, yesFlag()}, remove}};
}

} // namespace decant::cli
