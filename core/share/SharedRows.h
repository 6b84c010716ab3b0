// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Criteria.h"
#include "core/share/Shadows.h"
#include "core/store/RowSink.h"

namespace decant {

/// The rows of a table, a display view or a mart in one state, as a role gets them. Nothing leaves for a role in any
/// other way.
class SharedRows {
public:
    struct Setup {
        QString copyPath;
        QString keyFile;
        std::vector<Mart> marts;
        std::optional<Role> role;
        Calendar calendar;
    };
    using Visit = std::function<void(qint64 id, const ShownRow&)>;

    static Result<std::unique_ptr<SharedRows>> open(const Setup& setup, Shared what, const Cancel& cancel);

    const QString& name() const { return m_entity.name; }
    /// A column is a key only where that is unique among these rows.
    const std::vector<Column>& columns() const { return m_columns; }
    /// With the sizes that the source declares.
    const Entity& entity() const { return m_entity; }
    /// Null unless it is a table, whose rows have ids and change only with their `_batch_id`.
    const AttachedCopy::Stored* table() const { return m_table; }
    /// Changes when the same stored row would be sent otherwise.
    const QString& recipe() const { return m_recipe; }

    Result<> read(const RowRequest& request, RowSink& sink);
    /// With all columns. The id is 0 unless it is a table.
    Result<> forEach(const Visit& visit);
    Result<> forEach(std::span<const qint64> ids, const Visit& visit);
    /// Of a table, in rising order.
    Result<> forEachId(const std::function<void(qint64 id, Id runId)>& visit);

private:
    Result<> describe(Shared what, const Grant* grant);
    Result<sqlite::Statement> select(const std::vector<Column>& columns, const QString& rest);
    static Result<> pass(sqlite::Statement& rows, const std::vector<Column>& columns, const Visit& visit);

    AttachedCopy m_copy;
    Calendar m_calendar;
    const AttachedCopy::Stored* m_table = nullptr;
    QString m_from;
    QString m_recipe;
    std::vector<Column> m_columns;
    Entity m_entity;
};

} // namespace decant
