// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/sources/odata/EntitySet.h"

namespace decant::odata {

struct Page {
    RowBatch rows;
    QByteArray nextLink;
    QByteArray deltaLink;
    QByteArray context;
    std::optional<qint64> count;
    bool sawDateOffset = false;
    bool hasTombstones = false; ///< V2's own list of deleted entries, which ODP does not use.
    bool tracksChanges = false; ///< The service says that it does.
};

/// Decodes the JSON of V2, V3 and V4. It needs no connection, and belongs to one thread.
class PageDecoder {
public:
    enum class Shape { Collection, SingleRow };

    /// Rows get one cell for each of `properties`, which must not be empty.
    explicit PageDecoder(const std::vector<Property>& properties);
    ~PageDecoder();
    Q_DISABLE_COPY_MOVE(PageDecoder)

    /// Anything but one whole JSON object that holds rows is an error, never an empty page.
    Result<Page> decode(QByteArray body, Shape shape = Shape::Collection);

private:
    class Walker;
    std::unique_ptr<Walker> m_walker;
};

} // namespace decant::odata
