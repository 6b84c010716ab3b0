// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/base/Value.h"
#include "core/catalog/Table.h"
#include "core/transform/ScriptHost.h"

namespace decant {

/// The scripts of one transform map, compiled once. What onStart declares, the others see.
class MapScripts {
public:
    using Log = std::function<void(const QString&)>;

    struct Row {
        std::string_view key;
        std::span<const Cell> source;
        std::function<Cell(size_t column)> target;
        std::optional<bool> isUpdate; ///< Not known before the key is.
    };

    struct Outcome {
        using Changes = std::vector<std::pair<size_t, Cell>>;

        Cell answer;
        Verdict verdict = Verdict::Store;
        QString reason;
        Changes source; ///< By cell.
        Changes target; ///< By column.
    };

    static size_t slotOf(MapRules::Event event) { return static_cast<size_t>(event); }
    static size_t slotOf(size_t column) { return namesOf(MapRules::Event()).size() + column; }

    /// Null for a map without scripts. `fields` names the cells of a row, and a script that uses `source` as a whole
    /// gets `whole` of them.
    static Result<std::unique_ptr<MapScripts>> compile(const Table& table, const Entity& entity,
                                                       const QStringList& fields, const QStringList& whole,
                                                       const Cancel& cancel, Log log);
    MapScripts(const Table& table, const Cancel& cancel, Log log);

    bool has(size_t slot) const { return !m_slots[slot].code.isEmpty(); }
    /// Whether it uses `target` or `action`.
    bool looksAtCopy(size_t slot) const { return m_slots[slot].looksAtCopy; }

    /// Calls are made within the work, and onStart's comes first, whether there is such a script or not.
    Result<> run(const std::function<Result<>()>& work);
    /// A script that throws gives the verdict Fail.
    Result<Outcome> call(size_t slot, const Row& row, Arena& arena);

private:
    struct Input {
        size_t index;
        FieldType type;
    };

    struct Slot {
        QString name;
        QString code;
        FieldType type = FieldType::Text;
        bool looksAtCopy = false;
        std::vector<Input> cells;
        std::vector<Input> columns;
        int firstLine = 0; ///< In the unit that holds all scripts.
        const QJSValue* caller = nullptr;
    };

    Result<QString> bodyOf(size_t slot);
    Result<QJSValue> compileUnit();
    void bind(size_t index, const QJSValue& prelude, const Table& table, const Entity& entity,
              const QStringList& fields, const QStringList& whole);
    Result<Outcome> read(const QJSValue& note, Arena& arena);
    Result<QString> describeError(const QJSValue& error);
    /// Like ", for the row 10".
    QString forRow() const;

    std::vector<Slot> m_slots;
    Log m_log;
    int m_linesLogged = 0;
    size_t m_running = 0;
    std::string m_runningKey;
    ScriptHost m_host;
};

} // namespace decant
