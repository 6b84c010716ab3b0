// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/FollowSchema.h"
#include "core/store/Landings.h"

namespace decant {

/// The last full load and all that followed it. Fails, and says why, when they do not hold what the table needs.
Result<std::vector<Landing>> chainToReplay(Copy& copy, const Described& described, const QString& origin);

/// Rebuilds the table with today's map from the raw landing, since its last full load. It makes no request.
Result<> replay(const Plan& plan, Journal& journal, Copy& copy);

/// The row's record as the source last sent it up to that run; empty when the landing does not have it.
Result<QString> findRawRecord(const Paths& paths, Copy& copy, Id tableId, const QString& sourceKey,
                              const Cancel& cancel);

} // namespace decant
