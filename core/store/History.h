// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Schema.h"
#include "core/store/Stage.h"

/// `<table>_history` holds every version of every row, for tables that ask for it.
namespace decant {

QString historyName(const QString& table);

/// Within the commit, before the stage is merged: ends the versions that change or go, and starts the new ones.
Result<> recordVersions(sqlite::Database& database, const Stage& stage);

/// These two do nothing for a table that has no history.
Result<> renameHistory(sqlite::Database& database, const QString& table, const QString& newName,
                       schema::Renames columns);
Result<> dropHistory(sqlite::Database& database, const QString& table);

struct Change {
    Id runId = 0;
    QDateTime time;
    QString key;
    QString kind;   ///< insert, update or delete
    QString column; ///< With the next two, for an update only.
    std::optional<QString> before;
    std::optional<QString> after;
};

/// What one run changed, or what happened to one row. An update has an entry for each column that differs.
struct ChangeFilter {
    Id runId = 0;
    QString sourceKey;
    qint64 mostVersions = 1000;
};

Result<std::vector<Change>> readChanges(Copy& copy, Id tableId, const ChangeFilter& filter);

} // namespace decant
