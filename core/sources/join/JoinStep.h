// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/CompleteRead.h"
#include "core/sources/Reading.h"

#include <deque>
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
        bool readsAhead = false;   ///< The next page's partners are fetched meanwhile.
        bool comesInOrder = false; ///< Each page may be a whole stretch of the first field's values.
    };

    JoinStep(Source& source, Setup setup, WideStream known);

    Result<std::optional<WideRows>> next();

private:
    struct Page {
        WideRows rows;
        std::unordered_multimap<std::string, size_t> lines; ///< By what they are joined by.
        std::vector<bool> isMatched;
        Field field;                      ///< That narrows the reads.
        std::vector<std::string> unasked; ///< Of its values.
        bool triesRange = false;
        bool needsAll = false;              ///< No field can narrow the read.
        std::unique_ptr<CompleteRead> read; ///< Null when all partners have come.
    };

    Result<std::optional<WideRows>> takeKnown();
    void planReads(Page& page) const;
    Result<> startRead(Page& page);
    Result<std::optional<Query>> nextPart(Page& page);
    WideRows partnered(Page& page, RowBatch batch);
    WideRows unmatched(const Page& page) const;

    Source& m_source;
    Setup m_setup;
    WideStream m_known;
    RowFilter m_filter;
    std::vector<size_t> m_ownCells;
    size_t m_listLength = 512; ///< The most values that the source has taken in a condition; 0 for none.
    qint64 m_surplus = 0;      ///< Of the rows that came in vain over those that had a partner.

    std::deque<Page> m_pages;
};

} // namespace decant
