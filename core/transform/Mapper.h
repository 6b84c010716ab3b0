// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/base/Value.h"
#include "core/catalog/Table.h"

namespace decant {

/// The fields that tell a table's rows apart at the source: the entity's key, else those of the coalesce key.
QStringList sourceKeyOf(const Table& table, const Entity& entity);

/// What a run asks the source for: the table's fields, the source key and the change field.
QStringList fieldsToRead(const Table& table, const Entity& entity);

/// Applies a table's transform map to batches.
class Mapper {
public:
    /// `fields` names the cells of the batches to come.
    static Result<Mapper> create(const Table& table, const Entity& entity, const QStringList& fields);

    /// The rows are valid until the next call, and as long as the batch.
    std::span<const MappedRow> map(const RowBatch& batch);

    /// Values that were stored as NULL because they are not of their column's type.
    qint64 badValueCount() const;
    /// Fields that are lost, or never came.
    qint64 absentFieldCount() const;
    /// False when rows came, and all without their change field.
    bool sawStamps() const { return m_sawStamps || !m_sawRows; }
    /// A line for each column with such values, and for each whose field never came.
    QStringList findings() const;

private:
    struct Step {
        QString column;
        std::string jsonName;
        size_t cell = 0;
        FieldType type = FieldType::Text;
        bool isLost = false; ///< At the source. The commit keeps the column's values.
        bool wasSent = false;
        qint64 lostCount = 0;
        QString lostExample;
    };

    MappedRow mapRow(std::span<const Cell> cells, std::span<Value> values);
    Value stampOf(std::span<const Cell> cells);
    void keepAsSent(Step& step, std::string_view text, bool isLost);

    std::vector<Step> m_steps;
    std::vector<size_t> m_keyCells;
    std::vector<std::pair<size_t, FieldType>> m_stampCells;
    bool m_sawStamps = false;
    bool m_sawRows = false;

    std::vector<Value> m_values;
    std::vector<MappedRow> m_rows;
    Arena m_arena;
    std::string m_key;
    std::string m_asSent;
};

} // namespace decant
