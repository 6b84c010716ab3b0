// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"
#include "core/sources/http/HttpClient.h"
#include "core/sources/servicenow/PageDecoder.h"

namespace decant::servicenow {

inline QString idField()
{
    return u"sys_id"_s;
}

struct Selection {
    QString table;
    std::vector<Field> fields;
    Query filter;
    bool allFields = false; ///< Asks for every field, whichever `fields` has.
};

/// A part of a selection.
struct Slice {
    Query filter;
    std::vector<SortKey> order;
    qint64 offset = 0;
    std::optional<qint64> limit; ///< A page's worth when there is none.
    bool withCount = false;
};

struct Page {
    RowBatch rows;
    qint64 limit = 0;            ///< As it was sent. ACLs remove rows after it is applied.
    std::optional<qint64> total; ///< Before ACLs, limit and offset.
};

/// The single requests that read a selection, each retried while that may help. It belongs to its client's thread.
class TableApi {
public:
    static constexpr qint64 firstPageSize = 1000;
    static constexpr qint64 smallestPage = 25;
    static constexpr qsizetype longestAddress = 8000;

    /// With `tableRows` known, pages grow while they come quickly.
    TableApi(HttpClient& http, Selection selection, qint64 tableRows = 0);

    const Selection& selection() const { return m_selection; }
    /// Where sys_id is in a row.
    size_t idCell() const;

    Result<Page> page(const Slice& slice);
    /// Nothing when the instance does not say, as for remote tables.
    Result<std::optional<qint64>> count(const Query& filter);

private:
    Result<QUrl> addressFor(const Slice& slice, qint64 limit) const;
    Result<Page> fetch(const Slice& slice);
    void adaptTo(const Page& page, std::chrono::milliseconds took);

    HttpClient& m_http;
    Selection m_selection;
    PageDecoder m_decoder;
    qint64 m_pageSize = firstPageSize;
    qint64 m_largestPage;
};

} // namespace decant::servicenow
