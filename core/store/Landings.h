// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

/// Which files of the raw landing belong to committed runs.
namespace decant {

struct Landing {
    Id runId = 0;
    bool isFull = false;
    QString file; ///< Empty for a run that changed rows while the landing was off.
    QStringList fields;
    QDateTime landedAt;
};

/// A resumed run goes on in the file of the run that began the read.
QString landingFileName(Id runId);

/// Within the run's commit.
Result<> recordLanding(sqlite::Database& database, Id tableId, const Landing& landing);

/// Oldest first.
Result<std::vector<Landing>> landingsOf(sqlite::Database& database, Id tableId);

/// Removes or archives what is past the table's days and before its last full load, and what failed runs have left.
Result<> pruneLandings(sqlite::Database& database, const Table& table, const QString& folder, const QDateTime& now);

} // namespace decant
