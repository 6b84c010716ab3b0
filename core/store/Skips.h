// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"
#include "core/store/Sqlite.h"

namespace decant {

/// The source rows that a map has rejected or ignored. Their keys stay known, so that counts and sweeps neither miss
/// them nor take them for deleted. A run's changes are staged beside the committed entries.
class Skips {
public:
    struct Entry {
        bool isRejected = false;
        bool hasRow = false; ///< The table holds an earlier version.
        std::optional<std::string> stamp;
    };

    /// `keepsEarlier` is for a run that does not see all rows.
    static Result<Skips> begin(sqlite::Database& database, Id tableId, Id runId, bool keepsEarlier);

    bool isEmpty() const { return m_all == 0; }
    bool hasChanged() const { return m_hasChanged; }
    qint64 rejected() const { return m_rejected; }
    /// Those that the table has no row for.
    qint64 outside() const { return m_outside; }
    /// A query for their keys, as `_source_key`.
    QString outsideKeys() const;
    QString earlierRejectKeys() const;
    static QString committedOutsideKeys(Id tableId);
    Result<std::optional<Entry>> find(std::string_view sourceKey) const;

    // Within a write transaction.
    Result<> add(const MappedRow& row, bool hasRow);
    Result<> forget(std::string_view sourceKey);
    /// Takes note of rows that the stage has an earlier version of.
    Result<> settle(const QString& stage);
    Result<> commit() const;

    struct Own {
        qint64 ignored = 0;
        qint64 withRow = 0;
        qint64 outside = 0;
    };
    /// Of this run, as of settle().
    const Own& own() const { return m_own; }
    /// In the order of their keys.
    Result<std::vector<Reject>> rejects(qint64 most) const;
    /// Those that this run has not seen.
    Result<std::vector<Reject>> earlierRejects(const QString& afterKey, qint64 most) const;

private:
    Result<> replace(std::string_view sourceKey, const MappedRow* row, bool hasRow);
    void count(const Entry& entry, int times);
    QString current() const;

    sqlite::Database* m_database = nullptr;
    Id m_tableId = 0;
    Id m_runId = 0;
    bool m_keepsEarlier = false;
    bool m_hasChanged = false;
    mutable sqlite::Statement m_find;
    sqlite::Statement m_replace;
    qint64 m_all = 0;
    qint64 m_rejected = 0;
    qint64 m_outside = 0;
    Own m_own;
};

/// The rows of a table that this run, or any when that is 0, has rejected and that are still so.
Result<std::vector<Reject>> readRejects(sqlite::Database& database, Id tableId, Id runId, qint64 most);

} // namespace decant
