// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Output.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Pace.h"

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
    if (!entity.inputs.empty())
        out.records(json["inputs"].toArray(), {"name", "needed", "range", "default", "label"});
    for (const QString& note : entity.notes)
        Output::note(note);
    Output::note(advice.reason);
}

} // namespace decant::cli
