// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

namespace decant {

/// What a run is going to store.
struct Target {
    Table table;
    Model model;
    QString origin;
    QStringList sourceKey; ///< The source's key, else the coalesce key's fields. Empty: the table is replaced whole.
    bool sourceDeclaresKey = true;
    Id runId = 0;
    QDateTime started;
};

/// The new and changed rows of one run, in a table of the target's shape that no reader looks at. A stored row keeps
/// its `_id` there. Nothing here changes the table itself: that is left to commit().
class Stage {
public:
    static Result<std::unique_ptr<Stage>> begin(Copy& copy, Target target);
    Stage(Copy& copy, Target target, Applied stored);

    /// In one short transaction, so that runs of other tables can write in between.
    Result<> add(std::span<const MappedRow> rows);

    /// Notes rows that the source sent but the filter drops, by the hashes of their keys, for the count.
    Result<> addDropped(std::span<const std::int64_t> keyHashes);
    Result<qint64> distinctDropped();

    /// After the read's last row: keeps the later version of each row that came twice.
    Result<> seal();
    qint64 distinctRows() const { return m_seenCount + m_newCount; }

    /// How many of the stored rows would go. When rows cannot be matched, by how many the table would shrink.
    qint64 missingCount() const;
    /// The next keys of stored rows that the read did not bring; empty after the last.
    Result<std::vector<std::string>> nextMissingKeys(size_t most);
    Result<> markDeleted(std::span<const std::string> sourceKeys);

    const Target& target() const { return m_target; }
    const Applied& stored() const { return m_stored; }
    const QString& name() const { return m_name; }
    /// Whether stored rows can be matched with the source's by their key.
    bool isComparable() const { return m_isComparable; }
    /// Whether only changes are staged. Otherwise the stage holds all rows and becomes the table.
    bool isMerge() const { return m_isMerge; }
    qint64 nextId() const { return m_nextId; }
    /// Without `read`, `rejected` and `warnings`.
    RunCounts counts() const;

    /// A temporary table with the `_id` of each row to delete.
    static QString deletedTable() { return u"temp._decant_deleted"_s; }

private:
    enum class Mark : uint8_t { Unseen, Unchanged, Staged };
    struct Placement {
        const MappedRow* row;
        qint64 id;
    };

    Result<> prepare();
    /// The id to stage the row under, or nothing when the copy has it as it is.
    Result<std::optional<qint64>> place(const MappedRow& row);
    Result<> write(const Placement& placement);
    Result<> resolveRepeats();
    Result<> adoptByCoalesceKey();
    Mark mark(qint64 id) const;
    void setMark(qint64 id, Mark mark);

    sqlite::Database& m_database;
    const Target m_target;
    const Applied m_stored;
    const QString m_name;
    const bool m_isComparable;
    const bool m_isMerge;
    const QByteArray m_extractedAt;
    sqlite::Statement m_find;
    sqlite::Statement m_insert;

    // Two bits for each stored id, which keeps ten million rows to a few megabytes.
    std::vector<bool> m_seen;
    std::vector<bool> m_staged;
    std::unordered_map<qint64, std::int64_t> m_pendingHashes; ///< Of stored rows placed but not yet written.
    qint64 m_nextId;
    qint64 m_seenCount = 0;
    qint64 m_updatedCount = 0;
    qint64 m_newCount = 0;
    qint64 m_deletedCount = 0;
    std::string m_lastMissingKey;
};

} // namespace decant
