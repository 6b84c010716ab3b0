// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/Position.h"
#include "core/query/Query.h"

#include <memory>

namespace decant {

struct ReadRequest {
    Entity entity;
    QStringList fields; ///< A batch has one cell for each, in this order. Without a limit they include the key.
    Query filter;       ///< The part that Source::pushDown said to send.
    std::optional<qint64> limit; ///< Makes it a preview, which proves nothing about the rest.
    std::vector<SortKey> order;  ///< For a preview.
    /// Makes a preview one of several pages, in an order without ties. Sources may ignore it, or count hidden rows.
    std::optional<qint64> offset;
    std::optional<Position> resumeFrom;
    /// Asks for change tracking, where the entity offers it: the changes behind this link, or all rows when it is
    /// empty.
    std::optional<QString> deltaLink;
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
inline QString describeSpans(size_t spans)
{
    return spans == 1 ? tr("Reading in key order.") : tr("Reading %1 key ranges in parallel.").arg(spans);
}

inline Failure cannotResume()
{
    return fail(Error::Kind::ReadAgain, tr("The source does not go on where the earlier read ended."));
}

/// Turns raw records, joined by commas, back into rows. It makes no request.
using RecordDecoder = std::function<Result<RowBatch>(const QByteArray& records)>;

/// One pass over an entity's rows, in no particular order. A row may come twice; the later is the newer.
/// Destroying the cursor stops its requests. After an error of kind ReadAgain, a new read may succeed.
class Cursor {
public:
    virtual ~Cursor() = default;

    /// As it is before the first page. The bookmarks of batches move it on.
    virtual Position position() const = 0;
    /// How it reads, for a run's log.
    virtual QString method() const = 0;

    /// Nothing once the source has shown that no rows follow. A batch is empty when none arrived for a moment.
    virtual Result<std::optional<RowBatch>> next() = 0;

    /// After the last batch: fails unless the number of distinct rows agrees with the source, or the gap is explained.
    /// Gives the number of rows that the source counts but does not let this user read.
    virtual Result<qint64> confirmComplete(qint64 distinctRows) = 0;

    /// After the last batch of a read with change tracking: where the next changes will be.
    virtual QString deltaLink() const { return {}; }
};

/// Read-only access to one system. Calls block, stop when the connection is cancelled, and belong to the thread that
/// opened the source, which is never the window's.
class Source {
public:
    virtual ~Source() = default;

    /// Logs on and asks for something small. Says what it found.
    virtual Result<QString> test() = 0;

    /// The smallest request near this entity that shows whether the system answers and takes the logon.
    virtual Result<> ping(const Entity& entity) = 0;

    /// The source's own time at its first answer. Invalid before that, and when it does not say.
    virtual QDateTime clock() const = 0;

    /// The entities whose name or label has every word of `search`.
    virtual Result<std::vector<EntitySummary>> entities(const QString& search) = 0;

    /// Takes a name, in any letter case, or a locator.
    virtual Result<Entity> describe(const QString& entity) = 0;

    virtual Result<Pushdown> pushDown(const Entity& entity, const Query& filter) = 0;

    /// Nothing when the source cannot count.
    virtual Result<std::optional<qint64>> count(const ReadRequest& request) = 0;

    /// The cursor must not outlive the source.
    virtual Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) = 0;

    /// Asks for rows by the entity's own key. Each comes back as a row or as deleted, unless the source cannot be asked
    /// for it.
    virtual Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) = 0;

    /// The entities that are worth joining to this one, by names that describe() takes.
    virtual Result<QStringList> neighboursOf(const Entity& entity)
    {
        QStringList names;
        std::ranges::transform(entity.fields, std::back_inserter(names), &Field::reference);
        return names;
    }
    /// At set-up: finds a missing right that the metadata does not show.
    virtual Result<> tryOut(const ReadRequest&) { return {}; }

    virtual Result<Companion> companionOf(const Entity&, const Field& field)
    {
        return invalid(tr("%1 is not a journal field.").arg(field.name));
    }
};

} // namespace decant
