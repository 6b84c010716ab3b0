// SPDX-License-Identifier: MIT
#include "core/catalog/Run.h"

namespace decant {

std::optional<double> Run::fractionRead() const
{
    if (!expected || *expected <= 0)
        return std::nullopt;
    return std::min(1.0, static_cast<double>(counts.read) / static_cast<double>(*expected));
}

QString Run::note() const
{
    QStringList notes;
    if (counts.unreadable == 1)
        notes << tr("One row was counted but not readable: access rules hide it from this user.");
    else if (counts.unreadable > 1)
        notes << tr("%1 rows were counted but not readable: access rules hide them from this user.")
                     .arg(formatCount(counts.unreadable));
    if (counts.rejected > 0 && status != Status::Failed)
        notes << tr("Rejected rows: %1. Each run tries them again.").arg(formatCount(counts.rejected));
    return notes.join(u' ');
}

QString Run::progressText() const
{
    if (!waitingFor.isEmpty())
        return waitingFor;
    if (phase == Phase::Connecting)
        return tr("Connecting");
    if (phase == Phase::Checking)
        return tr("Checking %1 rows against the source").arg(formatCount(counts.read));
    if (phase == Phase::Committing)
        return tr("Committing");

    QStringList parts{expected ? tr("%1 of %2 rows").arg(formatCount(counts.read), formatCount(*expected))
                               : tr("%1 rows").arg(formatCount(counts.read))};
    if (const double rate = rowsPerSecond(); rate > 0) {
        parts << tr("%1 a second").arg(formatCount(qRound64(rate)));
        if (expected > counts.read)
            parts << tr("%1 left").arg(formatSeconds(static_cast<double>(*expected - counts.read) / rate));
    }
    return parts.join(", ");
}

} // namespace decant
