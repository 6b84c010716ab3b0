// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/RowSink.h"

#include <QDate>

namespace decant {

/// Gives all rows to the sink. It may be called twice.
using RowSource = std::function<Result<>(RowSink&)>;
/// Called with the number of rows so far, on the working thread.
using RowsDone = std::function<void(qint64)>;

struct ExportFile {
    QString path; ///< Its ending is the format.
    QString name; ///< Of its table or sheet.
    char separator = ',';
};

Result<> checkFormatOf(const QString& path);

/// Writes the file whole or not at all, for its owner alone. Gives the number of rows.
Result<qint64> writeFile(const ExportFile& file, const RowSource& rows, const RowsDone& progress);

/// Like `folder/Orders/snapshot_date=2027-03-28/data.parquet`.
QString snapshotPath(const QString& folder, const QString& name, QDate day);
/// Removes nothing but such files, and their folders when that leaves them empty.
void removeSnapshotsBefore(const QString& folder, const QString& name, QDate day);

} // namespace decant
