// SPDX-License-Identifier: MIT
#include "app/cli/TableEdit.h"

#include "app/cli/RunTables.h"
#include "core/catalog/DefinitionJson.h"
#include "core/catalog/Mentions.h"
#include "core/workspace/Maps.h"
#include "core/workspace/Records.h"
#include "core/workspace/Related.h"

namespace decant::cli {

Result<Model> modelFor(const Call& call, const Result<Model>& model)
{
    TRY(model);
    QStringList names = call.names("--fields") + call.names("--from");
    for (const QStringList& texts : call.given)
        names << mentionsOf(u"source"_s, texts.join(u'\n')).namesInCode;
    return withDotWalks(call.workspace, *model, names, call.cancel);
}

void noteRelativeDate(const Call& call, const Table& table)
{
    if (call.has("--query") && !call.has("--vanished") && losesRowsWithTime(table))
        Output::note(tr("Rows leave %1 as they fall out of its filter's relative date. To keep them: table edit %1 "
                        "--vanished keep")
                         .arg(table.name));
}

std::vector<Parameter> withEditOptions(std::vector<Parameter> parameters)
{
    parameters.push_back({"--apply", {}, tr("Have the stored rows follow now, and not with the next run")});
    parameters.push_back({"--dry-run", {}, tr("Only say what would happen")});
    return parameters;
}

Result<> editTable(const Call& call, const TableEdit& edit)
{
    if (call.has("--apply") && call.has("--dry-run"))
        return invalid(tr("Give %1 or %2, not both.").arg(u"--apply", u"--dry-run"));
    TRY_SET(Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Model model, modelFor(call, call.workspace.get<Model>(table.modelId)));
    TRY(edit(table, model.entity));
    TRY_SET(const MapChange change, mapChangeOf(call.workspace, {model, table}));
    QString sentence =
        tr("Nothing was saved. %1").arg(change.text.isEmpty() ? tr("No stored row would change.") : change.text);
    if (call.has("--dry-run")) {
        TRY_SET(table, checkEdit(call.workspace, {model, table}, call.cancel));
    } else {
        TRY_SET(table, saveTable(call.workspace, {model, table}, call.cancel));
        noteRelativeDate(call, table);
        sentence = (tr("Saved the table %1.").arg(table.name) + u' ' + change.text).trimmed();
    }
    if (call.has("--apply") && change.needsRun()) {
        Output::note(sentence);
        return runTables(call, {table.id}, change.runOptions());
    }
    if (change.needsRun() && !call.has("--dry-run"))
        sentence += u'\n' + tr("Its rows follow with the next run. To have that now: %1 %2")
                                .arg(change.way == MapChange::Way::Replay ? u"replay"_s : u"run"_s, table.name);
    QJsonObject json = toJson(table);
    json["change"] = nameOf(change.way);
    call.out.result(sentence, json);
    return {};
}

} // namespace decant::cli
