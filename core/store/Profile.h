// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/TransformMap.h"
#include "core/store/Sqlite.h"

namespace decant {

/// What a column holds.
struct Profile {
    struct Bar {
        QString label;
        qint64 count = 0;
    };

    qint64 rows = 0;
    qint64 empty = 0;    ///< NULL or empty text.
    qint64 distinct = 0; ///< Of the others, compared exactly.
    QString lowest;      ///< Empty when all are.
    QString highest;
    std::vector<Bar> bars;    ///< The most frequent values, or the ranges of a histogram.
    bool isHistogram = false; ///< For numbers and dates with many values.
    bool isSample = false;    ///< Of the first rows only.

    double emptyShare() const { return rows == 0 ? 0 : static_cast<double>(empty) / static_cast<double>(rows); }
    /// All but the bars, in a few sentences.
    QString text() const;
};

/// `rows` is what follows FROM.
Result<Profile> profileOf(sqlite::Database& database, const QString& rows, const Column& column);

} // namespace decant
