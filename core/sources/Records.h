// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"

/// For rows that did not come as JSON, or not in one piece. Their record is an object of their cells.
namespace decant {

/// A batch that owns copies of the cells, and has their records.
RowBatch recordedBatch(const QStringList& fields, std::span<const Cell> cells);
RecordDecoder plainRecordDecoder(const std::vector<Field>& fields);

/// Serves the batches that a function gives, and leaves the proof of their end to it.
class StreamCursor : public Cursor {
public:
    using Next = std::function<Result<std::optional<RowBatch>>()>;

    StreamCursor(QString method, Next next) : m_method(std::move(method)), m_next(std::move(next)) {}

    Position position() const override { return {}; }
    QString method() const override { return m_method; }
    Result<std::optional<RowBatch>> next() override { return m_next(); }
    Result<qint64> confirmComplete(qint64) override { return 0; }

private:
    QString m_method;
    Next m_next;
};

std::unique_ptr<Cursor> cursorOver(std::vector<RowBatch> batches);
/// The cursor's first rows.
std::unique_ptr<Cursor> limited(std::unique_ptr<Cursor> cursor, std::optional<qint64> limit);

inline Failure cannotSort(const Entity& entity)
{
    return invalid(tr("The source cannot sort %1 that way.").arg(entity.name), tr("Extract it, and sort the copy."));
}

} // namespace decant
