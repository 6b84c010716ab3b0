// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Output.h"
#include "core/catalog/DefinitionJson.h"

namespace decant::cli {

inline void printEntity(const Output& out, const Entity& entity)
{
    const QJsonObject json = toJson(entity);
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
    for (const QString& note : entity.notes)
        Output::note(note);
}

} // namespace decant::cli
