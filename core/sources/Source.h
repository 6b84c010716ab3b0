// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/query/Query.h"

#include <memory>

namespace decant {

struct ReadRequest {
    Entity entity;
    QStringList fields; ///< A batch has one cell for each, in this order. Without a limit they include the key.
    Query filter;       ///< The part that Source::pushDown said to send.
    std::optional<qint64> limit; ///< Makes it a preview, which proves nothing about the rest.
    std::vector<SortKey> order;  ///< For a preview.
};

/// How a filter is shared between the source and Decant.
struct Pushdown {
    Query sent;
    QString sentText;      ///< In the source's own language.
    Query local;           ///< To apply to the rows that come.
    bool sentIsAll = true; ///< Whether `local` is only a safeguard, so that the source's count is that of the filter.
};

/// Where the entries of a journal field are.
struct Companion {
    QString entity;
    QString filter;
};

/// For a run's log.
inline QString describeCount(std::optional<qint64> rows)
{
    return rows ? tr("The source counts %1 rows.").arg(formatCount(*rows)) : tr("The source gives no count.");
}

/// One pass over an entity's rows, in no particular order. A row may come twice; the later is the newer.
/// Destroying the cursor stops its requests. After an error of kind ReadAgain, a new read may succeed.
class Cursor {
public:
    virtual ~Cursor() = default;

    /// The source's count before the first page, where it can count.
    virtual std::optional<qint64> expectedRows() const = 0;

    /// Nothing once the source has shown that no rows follow. A batch is empty when none arrived for a moment.
    virtual Result<std::optional<RowBatch>> next() = 0;

    /// After the last batch: fails unless the number of distinct rows agrees with the source, or the gap is explained.
    /// Gives the number of rows that the source counts but does not let this user read.
    virtual Result<qint64> confirmComplete(qint64 distinctRows) = 0;
};

/// Read-only access to one system. Calls block, stop when the connection is cancelled, and belong to the thread that
/// opened the source, which is never the window's.
class Source {
public:
    virtual ~Source() = default;

    /// Logs on and asks for something small. Says what it found.
    virtual Result<QString> test() = 0;

    /// The entities whose name or label has every word of `search`.
    virtual Result<std::vector<EntitySummary>> entities(const QString& search) = 0;

    /// Takes a name, in any letter case, or a locator.
    virtual Result<Entity> describe(const QString& entity) = 0;

    virtual Result<Pushdown> pushDown(const Entity& entity, const Query& filter) = 0;

    /// Nothing when the source cannot count.
    virtual Result<std::optional<qint64>> count(const ReadRequest& request) = 0;

    /// The cursor must not outlive the source.
    virtual Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) = 0;

    /// Asks for rows by the entity's own key. Each key comes back as a row or as deleted.
    virtual Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) = 0;

    /// At set-up: finds a missing right that the metadata does not show.
    virtual Result<> tryOut(const ReadRequest&) { return {}; }

    virtual Result<Companion> companionOf(const Entity&, const Field& field)
    {
        return invalid(tr("%1 is not a journal field.").arg(field.name));
    }
};

} // namespace decant
