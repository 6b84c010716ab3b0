// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/servicenow/ReadLoop.h"

namespace decant::servicenow {

/// Describes an instance's tables from its metadata tables, or from rows where those are closed to the user.
class Dictionary {
public:
    explicit Dictionary(HttpClient& http) : m_http(http) {}

    Result<std::vector<EntitySummary>> search(const QString& words);
    Result<Entity> describe(const QString& name);

    /// The table with those that it extends and those that extend it.
    Result<QStringList> family(const Entity& entity);
    Result<bool> isRotated(const QString& table);

private:
    using Records = std::vector<Record>;

    /// Remembered. Nothing when the table is closed to this user, or this instance lacks it.
    Result<std::optional<Records>> metadata(const QString& table, const QStringList& fields, const Query& filter = {},
                                            std::optional<qint64> limit = {});
    /// The row of a metadata table that has this name.
    Result<std::optional<Record>> named(const QString& table, const QString& name, const QStringList& fields);
    Result<Records> allTables();
    Result<Record> apiUser();

    Result<Entity> describeAnew(const QString& table);
    Result<> addLineage(Entity& entity);
    Result<> addFields(Entity& entity);
    Result<> addChoices(Entity& entity, const QHash<QString, Record>& definitions);
    Result<> addClassChoices(Entity& entity, const QString& language);
    /// Those that apply, with the best label of each value first among its table's.
    Result<std::optional<Records>> choicesWhere(const Query& filter, const QString& language);
    Result<> addUndescribedFields(Entity& entity, const QHash<QString, Record>& definitions);
    Result<> noteCurrency(Entity& entity, const QHash<QString, Record>& definitions);
    Result<> addFieldsFromRows(Entity& entity);
    Result<> typeViewFields(Entity& entity);

    HttpClient& m_http;
};

} // namespace decant::servicenow
