// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Verify.h"
#include "core/store/History.h"
#include "core/store/Reader.h"
#include "core/workspace/Runs.h"

/// Where rows came from, what happened to them, and whether they are still right.
namespace decant {

Result<Differences> verify(const Workspace& workspace, Id tableId, bool repairs, const RunOptions& options,
                           const Cancel& cancel);

/// What a run changed in its first rows. Fails unless the table has a history.
Result<std::vector<Change>> changesOf(const Workspace& workspace, Id runId, qint64 mostRows, const Cancel& cancel);

struct Record {
    QString key;
    Id runId = 0;             ///< That last changed it.
    bool hasVanished = false; ///< From the source.
    QString raw;              ///< JSON, as the source sent it; empty when the raw landing does not have it.
    std::vector<Change> timeline;

    QString text() const;
    /// With a line for each of its members, and its values exactly as they are.
    QString rawByLine() const;
};

/// The first row that the request gives.
Result<Record> recordAt(const Workspace& workspace, Id tableId, RowRequest request, const Cancel& cancel);

Result<Sync> syncOf(const Workspace& workspace, Id tableId);

/// Like "Changes are found by LastChangeDateTime. The watermark is 2027-01-02T10:00:00Z."
QString describeLoading(const Table& table, const Entity& entity, const Sync& sync);

/// Whether the table's changes could be read alone if it were loaded so.
bool loadsDeltas(Table table, const Loading& loading, const Entity& entity);

/// Whether rows are removed merely because time passes, which the user may not expect.
bool losesRowsWithTime(const Table& table);

} // namespace decant
