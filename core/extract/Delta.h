// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/FollowSchema.h"
#include "core/sources/Source.h"
#include "core/store/Copy.h"

namespace decant {

/// What a watermark or a delta link is valid for.
QString scopeOf(const Table& table, const Entity& entity, const QString& query = {});

/// Whether anything lets the table's changes be read alone.
bool canLoadDeltas(const Table& table, const Entity& entity);

/// A link holds its filter as it was resolved, so it cannot serve one with a relative date.
bool wantsDeltaLinks(const Table& table, const Entity& entity);

/// Why no stored row is as a run would now store it, so that no watermark holds. Nothing when they are.
std::optional<QString> whyWrittenAnew(const Plan& plan, const Described& described, const Applied& stored);

/// Why this run must read all rows nonetheless, for its log. Nothing when a delta will do.
std::optional<QString> whyFullLoad(const Plan& plan, const Described& described, const Sync& sync);

/// The condition for rows changed since then, in a form that the source takes. Nothing when it takes none.
Result<std::optional<Query>> changedSince(Source& source, const Described& described, const QDateTime& since);

} // namespace decant
