// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"
#include "core/catalog/Sync.h"
#include "core/catalog/Table.h"
#include "core/store/Sqlite.h"

namespace decant {

/// How a table of the copy stands.
struct Freshness {
    qint64 rows = 0;
    QDateTime extractedAt; ///< The start of the last successful run; invalid before the first.
    Id runId = 0;
    QDateTime watermark; ///< Only from Copy::freshness().
};

/// What the copy holds about a table. It commits together with the rows.
struct Applied {
    Table table; ///< The definition that shaped the rows, which may be older than the catalog's.
    Model model;
    Freshness freshness;

    qint64 vanishedRows = 0; ///< Of its rows, those that are marked or kept although the source has them no more.
    Sync sync;
    RunCounts counts;
    qint64 nextId = 1;
    QString origin;
    QStringList sourceKey; ///< The fields in `_source_key`.

    /// Whether its rows can be matched by their key with those from there.
    bool isComparableWith(const QString& from, const QStringList& key) const
    {
        return origin == from && !key.isEmpty() && sourceKey == key;
    }
};

/// Gives the stored columns the names that they have in `table`, and returns those that change by the old ones.
QMap<QString, QString> takeColumnNames(Table& stored, const Table& table);

/// One thread's connection to copy.db.
class Copy {
public:
    static constexpr int formatVersion = 1;
    enum class Access { Read, Write };

    /// Creates the file when it is missing. One of a newer format is refused, untouched.
    static Result<Copy> open(const QString& path, Access access, const Cancel& cancel = {});

    sqlite::Database& database() { return m_database; }

    Result<std::optional<Applied>> applied(Id tableId);
    /// Changes with the table's rows and with its shape, and is quicker to read than all that is applied.
    Result<QString> version(Id tableId);
    Result<QHash<Id, Freshness>> freshness();

    // The caller holds the table's lock for these.

    /// Follows a saved definition as far as that needs no run: a table without a run yet is built anew, and one with
    /// rows takes its new name. So do its columns, unless the map has other changes too. Views follow new names.
    /// Indexes are built and dropped at once.
    Result<> follow(const Table& table, const Model& model);
    /// Within a transaction that goes on to record the table.
    Result<> renameColumns(Table& stored, const Table& table);
    Result<> drop(Id tableId);
    /// How far an unfinished run has come.
    Result<std::optional<Progress>> progress(Id tableId);
    Result<> forgetProgress(Id tableId);

    /// Frees what an unfinished run left.
    Result<> dropStage(Id tableId);

    /// Within the transaction that made it true. Display views follow.
    Result<> record(const Applied& applied);

private:
    explicit Copy(sqlite::Database database) : m_database(std::move(database)) {}
    Result<> initialize();
    Result<> followWithViews();
    Result<> rename(Applied applied, const Table& table);

    sqlite::Database m_database;
};

/// The instant as the copy writes it.
QByteArray storedInstant(const QDateTime& instant);
QDateTime instantIn(std::string_view stored);

} // namespace decant
