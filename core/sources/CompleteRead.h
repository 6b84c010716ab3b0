// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"

#include <unordered_set>

namespace decant {

/// All rows of a request, each once, for a reader that has no stage to merge repeats in. It ends only where the source
/// has confirmed that, and reads again where it must.
class CompleteRead {
public:
    CompleteRead(Source& source, ReadRequest request);

    /// Leaves these rows out, which have come in another way. Only for an entity with a key.
    void skip(const RowBatch& rows);
    /// Lets the source begin to send, before the first rows are asked for.
    Result<> start();
    /// Nothing at the end.
    Result<std::optional<RowBatch>> next();

private:
    bool isNew(std::span<const Cell> row);
    Result<std::optional<RowBatch>> readPage();

    Source& m_source;
    ReadRequest m_request;
    std::vector<size_t> m_keyCells;
    std::unique_ptr<Cursor> m_cursor;
    std::unordered_set<std::string> m_seen;
    qint64 m_count = 0;
    int m_reads = 1;
};

} // namespace decant
