// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/store/RowSink.h"
#include "core/workspace/Workspace.h"

namespace decant {

Result<std::vector<EntitySummary>> searchEntities(const Workspace& workspace, Id systemId, const QString& search,
                                                  const Cancel& cancel);

Result<Entity> describeEntity(const Workspace& workspace, Id systemId, const QString& entity, const Cancel& cancel);

/// The first rows of an entity as the source sent them. Nothing of it is stored.
struct LiveRows {
    static constexpr qint64 usualCount = 100;
    static constexpr qint64 highestCount = 100'000;

    Entity entity;
    QStringList fields;
    RowBatch batch;
    bool gaveUp = false; ///< A filter that Decant applies had too few matches among the first million rows.

    qint64 size() const { return std::ssize(batch); }
};

struct LiveRequest {
    QStringList fields; ///< All when none is named. The key is read too.
    QStringList walks;  ///< Dot-walked fields to read beside them.
    QString query;
    qint64 limit = LiveRows::usualCount;
    bool provesEnd = false; ///< Fewer rows than the limit are then all.
};
Result<std::shared_ptr<const LiveRows>> readLive(const Workspace& workspace, Id systemId, const QString& entity,
                                                 const LiveRequest& request, const Cancel& cancel);

/// The rows with these fields (all when none is named), as a one-to-one map would store them.
Result<> showLive(const LiveRows& rows, const QStringList& fields, RowSink& sink);

/// The same for these columns, which have neither scripts nor lookups.
Result<> showMapped(const LiveRows& rows, const Table& table, RowSink& sink);

struct FieldSample {
    double filled = 0;  ///< The share of rows in which it is neither null nor empty.
    QStringList values; ///< The first few different ones.
};

QHash<QString, FieldSample> sampleFields(const LiveRows& rows);

} // namespace decant
