// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"
#include "core/base/RowBatch.h"

#include <QDateTime>
#include <QFile>

#include <functional>

struct ZSTD_CCtx_s;

/// A file of the raw landing: JSON Lines, a record or a delete on each, in one zstd frame for each page.
namespace decant {

class LandingWriter {
public:
    struct Origin {
        QString sourceTable;
        qint64 runId = 0;
        QDateTime extractedAt;
    };

    /// Goes on behind the first `keptBytes` of the file.
    static Result<std::unique_ptr<LandingWriter>> open(const QString& path, qint64 keptBytes, const Origin& origin);

    /// The page is on the disk when this returns.
    Result<> append(const RowBatch& rows, std::span<const size_t> keyCells, std::span<const std::string> deletedKeys);
    qint64 size() const { return m_file.pos(); }

private:
    QFile m_file;
    std::string m_lineStart;
    std::string m_lines;
    std::string m_frame;
    std::shared_ptr<ZSTD_CCtx_s> m_compressor;
};

struct LandedLine {
    std::string_view key;    ///< As a JSON string.
    std::string_view record; ///< Empty for a delete.
};

/// Calls `visit` for each page, in order.
Result<> readLanding(const QString& path, const std::function<Result<>(std::span<const LandedLine>)>& visit);

} // namespace decant
