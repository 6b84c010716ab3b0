// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/EntityOutput.h"
#include "core/workspace/Browse.h"
#include "core/workspace/Models.h"
#include "core/workspace/Removal.h"

namespace decant::cli {
namespace {

Result<> save(const Call& call, Model model, const QString& nameOption)
{
    if (call.has(nameOption))
        model.name = call.text(nameOption);
    TRY_SET(model, saveModel(call.workspace, model));
    call.out.result(tr("Saved the model %1.").arg(model.name),
                    QJsonObject{{"name", model.name}, {"entity", model.entity.name}});
    return {};
}

Result<> add(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("SYSTEM")));
    TRY_SET(const Entity entity, describeEntity(call.workspace, system.id, call.text("ENTITY"), call.cancel));
    TRY_SET(const Model model, draftModel(call.workspace, system.id, entity));
    return save(call, model, "--as");
}

Result<> edit(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    return save(call, model, "--name");
}

Result<> list(const Call& call)
{
    TRY_SET(const std::vector<Listed> all, call.workspace.list<Model>());
    QJsonArray models;
    for (const Listed& listed : all) {
        TRY_SET(const Model model, call.workspace.get<Model>(listed.id));
        TRY_SET(const System system, call.workspace.get<System>(model.systemId));
        models << QJsonObject{{"name", model.name}, {"system", system.name}, {"entity", model.entity.name}};
    }
    call.out.records(models, {"name", "system", "entity"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    printEntity(call.out, model.entity);
    return {};
}

Result<> refresh(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    TRY_SET(const QString changes, refreshModel(call.workspace, model.id, call.cancel));
    call.out.result(changes, QJsonObject{{"message", changes}});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Model model, call.workspace.get<Model>(call.text("MODEL")));
    TRY(call.approved([&](Approval approval) { return removeModel(call.workspace, model.id, approval, call.cancel); }));
    call.out.result(tr("Removed the model %1.").arg(model.name), QJsonObject{{"removed", model.name}});
    return {};
}

} // namespace

Commands modelCommands()
{
    return {{"model add",
             tr("Add a model without a table"),
             {{"SYSTEM"}, {"ENTITY"}, {"--as", "NAME", tr("Its name")}},
             add},
            {"model edit", tr("Rename a model"), {{"MODEL"}, {"--name", "NAME", tr("A new name"), true}}, edit},
            {"model list", tr("List the models"), {}, list},
            {"model show", tr("Show a model's fields"), {{"MODEL"}}, show},
            {"model refresh", tr("Read a model's fields anew from its system"), {{"MODEL"}}, refresh},
            {"model remove", tr("Remove a model with its tables"), {{"MODEL"}, yesFlag()}, remove}};
}

} // namespace decant::cli
