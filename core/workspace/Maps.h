// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Browse.h"
#include "core/workspace/Tables.h"

/// Trying a transform map, and what changing it does to a table.
namespace decant {

/// Sample rows before and after a map. Failing cells and repeated keys have their problem.
struct MapPreview {
    struct Finding {
        qint64 rows = 0;
        QString first;
    };

    RowSet source;
    RowSet result;
    Finding failed;
    Finding rejected;
    Finding repeatedKeys;
    qint64 ignored = 0;
    QStringList log;

    /// Whether a run of these rows would fail for a script or a key.
    bool fails() const { return failed.rows + repeatedKeys.rows > 0; }
    /// Empty when every row is stored.
    QString text() const;
};

/// Changes nothing. The table need not be saved, nor checked. `stored` takes the rows that a run would store.
Result<MapPreview> previewMap(const Workspace& workspace, const Extraction& extraction, const LiveRows& sample,
                              const Cancel& cancel, RowSink* stored = nullptr);
/// The first rows that meet the table's filter, with all that its map reads.
Result<std::shared_ptr<const LiveRows>> sampleFor(const Workspace& workspace, const Extraction& extraction, qint64 rows,
                                                  const Cancel& cancel);

/// How a table's stored rows come to follow a definition.
struct MapChange {
    enum class Way { None, Rename, Replay, Reload };

    Way way = Way::None;
    QString text; ///< What differs, and what will happen.

    bool needsRun() const { return way >= Way::Replay; }
    RunOptions runOptions() const { return {.full = way == Way::Reload, .replay = way == Way::Replay}; }
};

constexpr auto namesOf(MapChange::Way)
{
    return std::array{"none", "rename", "replay", "reload"};
}

/// Fails for a map that could not be saved.
Result<MapChange> mapChangeOf(const Workspace& workspace, const Extraction& edited);

/// Puts back the map and the filter that the stored rows were loaded with.
Result<> revertMap(const Workspace& workspace, Table& table);

/// Takes `TABLE.COLUMN` for the value. Without a column to match, that is the table's key.
Result<Lookup> lookupNamed(const Workspace& workspace, const QString& value, const QString& match);
/// Into the key, of the column that names the table's rows.
Result<Lookup> usualLookup(const Workspace& workspace, Id tableId);

/// With their keys in words.
Result<std::vector<Reject>> rejectsOf(const Workspace& workspace, Id runId, qint64 most);

} // namespace decant
