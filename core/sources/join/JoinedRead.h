// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/join/JoinShape.h"
#include "core/sources/join/JoinStep.h"

namespace decant {

/// One request for joined entities, as reads of its parts.
class JoinedRead {
public:
    /// With `mayTurn`, the second of two parts leads where only it is filtered.
    static Result<JoinedRead> of(Source& source, const JoinShape& shape, const ReadRequest& request, bool mayTurn);

    Result<std::unique_ptr<Cursor>> all() const;
    Result<std::unique_ptr<Cursor>> first(qint64 count, const std::vector<SortKey>& order) const;
    /// As Source::readKeys.
    Result<std::vector<RowBatch>> withKeys(std::span<const Key> keys) const;

private:
    using Pages = std::function<Result<std::optional<RowBatch>>()>;

    WideStream joined(const Pages& leading, bool isAll) const;
    Result<std::vector<WideRows>> joinedNow(std::vector<RowBatch> leading, qint64 enough) const;
    RowBatch narrowed(const WideRows& rows) const;
    std::vector<size_t> leadingKeyCells() const;

    Source* m_source = nullptr;
    Reading m_leading;
    size_t m_leadingOffset = 0;
    size_t m_width = 0;
    std::vector<JoinStep::Setup> m_steps;
    QStringList m_fields;
    std::vector<size_t> m_cells; ///< Of those, in a wide row.
    QStringList m_key;
};

} // namespace decant
