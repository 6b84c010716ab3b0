// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"
#include "core/store/Skips.h"

#include <unordered_map>

namespace decant {

/// What a run is going to store.
struct Target {
    Table table;
    Model model;
    QString origin;
    QStringList sourceKey; ///< The source's key, else the coalesce key's fields. Empty: the table is replaced whole.
    Id runId = 0;
    QDateTime started;
    bool isDelta = false; ///< Only changes will come, so a row that does not is not missing.
    bool isPart = false;  ///< Likewise, since a query limits the run.
    Id resumedRunId = 0;  ///< Whose stage this run takes over.
};

/// The new and changed rows of one run, in a table of the target's shape that no reader looks at, and the stored rows
/// that are to go. A stored row keeps its `_id` there. Nothing here changes the table itself: that is left to commit().
class Stage {
public:
    /// Gives the Progress to save with a page. It is called inside that page's transaction.
    using Checkpoint = std::function<Result<Progress>()>;

    static Result<std::unique_ptr<Stage>> begin(Copy& copy, Target target);
    Stage(Copy& copy, Target target, Applied stored);

    /// In one short transaction, so that runs of other tables can write in between. A row that is not to be stored
    /// leaves its stored version as it is.
    Result<> add(std::span<const MappedRow> rows, const Checkpoint& checkpoint = {});
    /// These rows are gone, unless one is added again later.
    Result<> remove(std::span<const std::string> sourceKeys);

    /// Notes rows that the source sent but the filter drops, by the hashes of their keys, for the count.
    Result<> addDropped(std::span<const std::int64_t> keyHashes);
    Result<qint64> distinctDropped();

    /// After a read's last row: keeps the later version of each row that came twice.
    Result<> seal();
    /// Lets a new source key take over the row that has its coalesce key, where that row is gone.
    Result<> adoptByCoalesceKey();

    qint64 newRows() const { return m_newCount; }
    qint64 distinctRows() const { return m_seenCount + m_newCount + m_skips.own().outside; }
    /// The source's rows in the table, before this run and after it.
    qint64 liveBefore() const { return m_stored.freshness.rows - m_stored.vanishedRows; }
    qint64 liveAfter() const;
    /// With those that the map keeps out of it.
    qint64 knownAfter() const { return liveAfter() + m_skips.outside(); }
    Skips& skips() { return m_skips; }
    const Skips& skips() const { return m_skips; }
    bool wasSeen(qint64 id) const { return m_marks.seen.at(id); }
    bool isDeleted(qint64 id) const { return m_marks.deleted.at(id); }

    const Target& target() const { return m_target; }
    /// With the names that its columns take at the commit.
    const Applied& stored() const { return m_stored; }
    const QString& name() const { return m_name; }
    /// Starts the names of its indexes and triggers.
    QString tag() const;
    /// Whether stored rows can be matched with the source's by their key.
    bool isComparable() const { return m_isComparable; }
    /// Whether only changes are staged. Otherwise the stage holds all rows and becomes the table.
    bool isMerge() const { return m_isMerge; }
    qint64 nextId() const { return m_nextId; }
    /// Only those that the stage knows: inserted, updated, unchanged and deleted.
    RunCounts counts() const;

    /// A temporary table with the `_id` of each row to delete.
    static QString deletedTable() { return u"temp._decant_deleted"_s; }

private:
    /// A few bits for each stored id, which keeps ten million rows to a few megabytes.
    struct Marks {
        std::vector<bool> seen;
        std::vector<bool> staged;
        std::vector<bool> deleted;
        std::vector<bool> revived; ///< It had vanished, and is back.
    };
    struct Stored {
        qint64 id;
        std::optional<std::int64_t> hash; ///< Nothing for a row that is kept although it has vanished.
    };
    struct Placement {
        const MappedRow* row;
        std::optional<qint64> id; ///< To stage it under.
        bool hasRow = false;      ///< For one that is not to be stored.
    };

    Result<> prepare();
    Result<> takeOver();
    Result<std::optional<Stored>> find(std::string_view sourceKey);
    Result<Placement> place(const MappedRow& row);
    Result<Placement> placeSkipped(const MappedRow& row, const std::optional<Stored>& stored);
    Result<> checkAlike(const MappedRow& row, const Stored& stored);
    Result<> write(const Placement& placement);
    Result<> resolveRepeats();
    void markSeen(qint64 id, bool isStaged, bool hadVanished = false);
    Result<> markDeleted(qint64 id, bool isDeleted);
    bool sourceDeclaresKey() const { return !m_target.model.entity.key.isEmpty(); }

    Copy& m_copy;
    sqlite::Database& m_database;
    const Target m_target;
    Applied m_stored;
    const QString m_name;
    const bool m_isComparable;
    const bool m_isMerge;
    const QByteArray m_extractedAt;
    sqlite::Statement m_find;
    sqlite::Statement m_insert;

    bool m_isIndexed = m_target.isDelta;
    Marks m_marks;
    Skips m_skips;
    std::vector<std::int64_t>
        m_unsavedMarks; ///< Ids found unchanged, and negated ones deleted, since the last checkpoint.
    std::unordered_map<qint64, std::int64_t> m_pendingHashes; ///< Of stored rows placed but not yet written.
    qint64 m_nextId;
    qint64 m_seenCount = 0;
    qint64 m_stagedCount = 0;
    qint64 m_revivedCount = 0;
    qint64 m_newCount = 0;
    qint64 m_deletedCount = 0;
};

} // namespace decant
