// SPDX-License-Identifier: MIT
#include "core/transform/SourceFields.h"

#include "core/base/Json.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace decant {

QStringList sourceKeyOf(const Table& table, const Entity& entity)
{
    return entity.key.isEmpty() ? table.keyFields() : entity.key;
}

QStringList fieldsToRead(const Table& table, const Entity& entity)
{
    QStringList fields = table.inputs() + entity.key + requiredFields(table, entity);
    fields.removeDuplicates();
    for (const Field& field : entity.fields)
        if (field.isLost)
            fields.removeOne(field.name);
    return fields;
}

std::string printSourceValues(const QStringList& fields, std::span<const Cell> row)
{
    std::string json = "{";
    for (qsizetype i = 0; i < fields.size(); ++i) {
        const Cell& cell = row[i];
        if (cell.isAbsent())
            continue;
        json += json.size() > 1 ? "," : "";
        appendJsonString(json, fields[i].toStdString());
        if (cell.isEscaped())
            json.append(":\"").append(cell.text()).push_back('"');
        else if (cell.hasValue())
            appendJsonString(json += ':', cell.text());
        else
            json += ":null";
    }
    return json + '}';
}

RowBatch readSourceValues(const QStringList& fields, const std::vector<Reject>& rejects)
{
    RowBatch batch{.width = static_cast<size_t>(fields.size())};
    for (const Reject& reject : rejects) {
        const QJsonObject values = QJsonDocument::fromJson(reject.values.toUtf8()).object();
        for (const QString& field : fields) {
            const QJsonValue value = values[field];
            if (value.isString())
                batch.cells.emplace_back(batch.arena.keep(value.toString().toStdString()));
            else
                batch.cells.push_back(value.isNull() ? Cell::null() : Cell());
        }
    }
    return batch;
}

} // namespace decant
