// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Loader.h"

/// Finding the rows that a watermark does not show: deleted, hidden, backdated, or newly let in by the filter.
namespace decant {

/// Reads the keys and change stamps of all rows, or whole rows, and suspects those that differ from the copy.
/// Gives the source's count, where it has one.
Result<std::optional<qint64>> sweepAll(Source& source, Loader& loader, Suspects::Compare how);

/// Compares the source's count with the rows known and those known to be hidden. Where they differ, it narrows the
/// difference down by more counts, sweeps just those key ranges, and settles what it finds. It updates what `sync`
/// knows about hidden rows.
Result<> reconcile(Source& source, Loader& loader, Sync& sync, const QDateTime& now, bool sweepsAll);

/// After a commit: finds out, by counts, where in a large span the hidden rows are, so that later runs need not sweep
/// it.
Result<> locateHiddenRows(Source& source, Copy& copy, Id tableId, const Reading& reading);

} // namespace decant
