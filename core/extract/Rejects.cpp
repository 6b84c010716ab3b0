// SPDX-License-Identifier: MIT
#include "core/extract/Rejects.h"

#include "core/base/KeyText.h"

namespace decant {

Result<> retryRejects(Stage& stage, Mapper& mapper, const QStringList& fields)
{
    constexpr qint64 rowsAtOnce = 5000;
    TRY_SET(std::vector<Reject> earlier, stage.skips().earlierRejects({}, rowsAtOnce));
    if (earlier.empty())
        return {};
    while (!earlier.empty()) {
        const RowBatch batch = readSourceValues(fields, earlier);
        TRY_SET(const std::span<const MappedRow> rows, mapper.map(batch));
        TRY(stage.add(rows));
        TRY_SET(earlier, stage.skips().earlierRejects(earlier.back().key, rowsAtOnce));
    }
    TRY(stage.seal());
    return stage.adoptByCoalesceKey();
}

Result<> accountForRejects(const Stage& stage, Journal& journal)
{
    const qint64 rejected = journal.run().counts.rejected = stage.skips().rejected();
    TRY_SET(const std::vector<Reject> first, stage.skips().rejects(rejectsKeptPerRun));
    if (rejected > 0 || journal.run().attempts > 1)
        TRY(journal.catalog().saveRejects(journal.run().id, first));
    const Table& table = stage.target().table;
    if (rejected * 100 <= stage.knownAfter() * table.limits.rejectPercent)
        return {};
    return invalid(tr("The map of %1 rejects %2 of %3 rows, which is over its limit of %4%. The first is %5: %6")
                       .arg(table.name, formatCount(rejected), formatCount(stage.knownAfter()),
                            QString::number(table.limits.rejectPercent),
                            describeKeyText(first.front().key.toStdString()), first.front().reason));
}

RunCounts withSkips(const Stage& stage)
{
    RunCounts counts = stage.counts();
    qint64& seen = stage.isMerge() ? counts.unchanged : counts.updated;
    seen -= std::min(seen, stage.skips().own().withRow);
    counts.rejected = stage.skips().rejected();
    counts.ignored = stage.skips().own().ignored;
    return counts;
}

} // namespace decant
