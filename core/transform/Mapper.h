// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/StoredRows.h"
#include "core/transform/Converter.h"
#include "core/transform/MapScripts.h"
#include "core/transform/SourceFields.h"

namespace decant {

struct MapContext {
    Copy* copy = nullptr; ///< For lookups and stored rows.
    QString origin;
    Cancel cancel;
    MapScripts::Log log;
    /// Then a row that fails does not end the work, and each row shows as much as can be mapped.
    bool isPreview = false;
};

/// Applies a table's transform map to batches. For each row it computes the key, finds the stored row where that is
/// needed, and runs onBefore, the other columns and onAfter.
class Mapper {
public:
    /// Compiles the map of a checked table. `fields` names the cells of the batches to come.
    static Result<Mapper> create(const Table& table, const Entity& entity, const QStringList& fields,
                                 const MapContext& context = {});

    /// Runs onStart, before any batch. Its `ignore` gives an error of kind Cancelled.
    Result<> start();
    /// The rows are valid until the next call, and as long as the batch. One that is not to be stored has the values of
    /// its stored row.
    Result<std::span<const MappedRow>> map(const RowBatch& batch);
    /// Runs onComplete.
    Result<> complete();

    /// Values that were stored as NULL because they are not of their column's type.
    qint64 badValueCount() const;
    /// Fields that are lost, or never came.
    qint64 absentFieldCount() const;
    /// False when rows came, and all without their change field.
    bool sawStamps() const { return m_sawStamps || !m_sawRows; }
    /// A line for each column with such values or with unknown ones, and for each whose field never came.
    QStringList findings() const;

private:
    struct Step {
        QString column;
        std::string jsonName;
        FieldType type = FieldType::Text;
        Converter converter;
        std::optional<size_t> cell;
        std::optional<size_t> timeCell;
        std::vector<size_t> inputs;
        std::optional<std::string> constant;
        bool isCopy = false; ///< Of its cell, whenever that was sent.
        bool hasScript = false;
        bool isKey = false;
        bool needsValue = false;
        bool isLost = false; ///< At the source.

        Converter::Output output; ///< For the row at hand.
        bool isDone = false;

        bool wasSent = false;
        bool wasLeftOut = false;
        qint64 lostCount = 0;
        QString lostExample;

        bool isMissed() const { return isLost || (wasLeftOut && !wasSent); }
    };

    /// The row at hand.
    struct Work {
        MappedRow row;
        std::span<const Cell> cells;
        std::span<Value> values;
        std::optional<bool> isStored;
        bool hasKey = false;
    };

    Result<> addStep(const Column& column, const Entity& entity);
    Result<> withScripts(const std::function<Result<>()>& work);
    Result<> mapRow(Work& work);
    Result<> mapColumns(Work& work, bool ofKey);
    Result<> mapColumn(Work& work, size_t index);
    void checkValue(Work& work, size_t index);
    Result<> runBefore(Work& work);
    Result<MapScripts::Outcome> callScript(Work& work, size_t slot, std::optional<size_t> column = {});
    Result<bool> findStored(Work& work);
    Result<> keepStored(Work& work, size_t index);
    Result<bool> keepStoredValue(Work& work, size_t index);
    void judge(Work& work, Verdict verdict, std::string_view reason, std::optional<size_t> column);
    Cell cellOf(const Value& value, FieldType type, std::optional<std::string_view> asSent);
    void rememberAsLast(const Work& work);
    void finish(Work& work);
    Value stampOf(std::span<const Cell> cells);

    QStringList m_fields;
    MapRules m_rules;
    MapContext m_context;
    bool m_keepsUnsent = false;
    std::vector<Step> m_steps;
    std::vector<size_t> m_keyCells;
    std::vector<std::pair<size_t, FieldType>> m_stampCells;
    std::optional<StoredRows> m_stored;
    std::unique_ptr<MapScripts> m_scripts;

    bool m_sawStamps = false;
    bool m_sawRows = false;
    RowBatch m_last; ///< For onComplete: the last row's cells, and then its columns.
    std::vector<Cell> m_changedCells;
    std::vector<Value> m_values;
    std::vector<MappedRow> m_rows;
    Arena m_arena;
    std::string m_text;
};

} // namespace decant
