// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/CompleteRead.h"
#include "core/sources/Reading.h"

#include <unordered_map>

namespace decant {

/// Rows with room for the cells of all parts of a join. They point into the batches that they hold.
struct WideRows {
    size_t width = 1;
    std::vector<Cell> cells;
    std::vector<std::shared_ptr<const RowBatch>> batches;

    size_t size() const { return cells.size() / width; }
    std::span<const Cell> row(size_t index) const { return std::span(cells).subspan(index * width, width); }
};
using WideStream = std::function<Result<std::optional<WideRows>>()>;

/// Joins an entity to the rows of a stream. It holds a page of those at a time, asks for all their partners together,
/// and passes each page of partners on as it comes.
class JoinStep {
public:
    struct Setup {
        Reading reading;           ///< Of the entity.
        size_t offset = 0;         ///< Of its cells in a wide row.
        std::vector<size_t> cells; ///< The known ones that it is joined by.
        QStringList fields;        ///< Its own for those.
        bool keepsUnmatched = false;
        bool comesInOrder = false; ///< Each page may be a whole stretch of the first field's values.
    };

    JoinStep(Source& source, Setup setup, WideStream known);

    Result<std::optional<WideRows>> next();

private:
    Result<bool> takePage();
    void planReads();
    /// Nothing when all partners of the page have been asked for.
    Result<std::optional<Query>> nextRead();
    WideRows partnered(RowBatch batch);
    WideRows unmatched();

    Source& m_source;
    Setup m_setup;
    WideStream m_known;
    RowFilter m_filter;
    std::vector<size_t> m_ownCells;
    size_t m_listLength = 512; ///< The most values that the source has taken in a condition; 0 for none.
    qint64 m_surplus = 0;      ///< Of the rows that came in vain over those that had a partner.

    std::optional<WideRows> m_page;
    std::unordered_multimap<std::string, size_t> m_lines;
    std::vector<bool> m_isMatched;
    Field m_field;                      ///< That narrows the reads.
    std::vector<std::string> m_unasked; ///< Of its values.
    bool m_triesRange = false;
    std::optional<CompleteRead> m_read;
};

} // namespace decant
