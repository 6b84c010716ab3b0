// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Output.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Pace.h"
#include "core/workspace/Recipes.h"

namespace decant::cli {

inline void printEntity(const Output& out, const Entity& entity)
{
    const PaceAdvice advice = advisePace(entity);
    QJsonObject json = toJson(entity);
    json["freshness"] = nameOf(advice.pace);
    if (out.isJson()) {
        out.document(json);
        return;
    }
    QJsonArray fields;
    for (const QJsonValue each : json["fields"].toArray()) {
        QJsonObject field = each.toObject();
        field["key"] = entity.key.contains(field["name"].toString());
        fields << field;
    }
    out.records(fields, {"name", "type", "key", "label"});
    const BapiCall call = leadingCall(entity.locator).value_or(BapiCall());
    QJsonArray inputs;
    for (const QJsonValue each : json["inputs"].toArray()) {
        QJsonObject input = each.toObject();
        const Argument* given = findNamed(call.arguments, input["name"].toString());
        input["value"] = given ? given->value : QString();
        input["asked"] = given && given->isAsked;
        inputs << input;
    }
    if (!inputs.isEmpty())
        out.records(inputs, {"name", "value", "asked", "needed", "range", "default", "label"});
    for (const QString& note : entity.notes)
        Output::note(note);
    Output::note(advice.reason);
}

} // namespace decant::cli
