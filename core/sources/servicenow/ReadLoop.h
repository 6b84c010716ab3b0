// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/ParallelFetch.h"
#include "core/sources/servicenow/TableApi.h"

namespace decant::servicenow {

/// A part of a table, and how to go through it.
struct Range {
    Query scope;
    std::optional<std::string> after; ///< The sys_id to start behind.
    /// By sys_id when empty. Any other order can only be paged by offset.
    std::vector<SortKey> order;
    std::optional<qint64> limit;
    /// Counts with every page, so that a small read takes one request. Its rows need no sys_id.
    bool isMetadata = false;
    bool isShort = false; ///< Known to fit one page, which then brings its count too.
    qint64 offset = 0;    ///< To resume at, in an order of its own. The row `after` then has to come again.
};

/// Pages by the last sys_id received. ACLs remove rows after the limit is applied, so neither a short page nor an empty
/// one is the end: behind an empty page it steps on by offset until the instance's count is passed. Batches get a
/// bookmark.
Result<> readRange(TableApi& api, const Range& range, const ParallelFetch::Deliver& deliver);

using Record = QHash<QString, QString>;

/// A few rows as text. A field that the user may not read is missing from its record.
Result<std::vector<Record>> readRecords(HttpClient& http, const QString& table, const QStringList& fields,
                                        const Query& filter, std::optional<qint64> limit = {});

} // namespace decant::servicenow
