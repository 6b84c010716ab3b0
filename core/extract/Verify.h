// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"
#include "core/store/Copy.h"

namespace decant {

/// How the copy differs from the source.
struct Differences {
    static constexpr qint64 mostKeysListed = 1000;

    struct Group {
        qint64 count = 0;
        QStringList keys;
    };
    Group missing; ///< At the source only.
    Group extra;   ///< In the copy only.
    Group stale;
    qint64 rejected = 0; ///< No differences, since fetching them would change nothing.

    bool isEmpty() const { return missing.count + extra.count + stale.count == 0; }
    QString text(bool wereRepaired) const;
};

/// Compares keys and change stamps with the source, or whole rows where the table has no stamp. With `repairs`, it then
/// fetches or deletes just the rows that differ.
Result<Differences> verify(const Plan& plan, Journal& journal, Source& source, Copy& copy, bool repairs);

} // namespace decant
