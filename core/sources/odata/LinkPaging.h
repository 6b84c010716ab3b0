// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/ParallelFetch.h"
#include "core/sources/odata/Feed.h"

namespace decant::odata {

struct LinkPaging {
    bool ordered = false;
    Position start;
    std::optional<qint64> limit;
};

/// Follows the service's next links, and goes on by `$skip` where they end short of the count, or there is no count.
/// Offset pages overlap, which shows whether changes at the source have shifted a row out of the read.
Result<> readByLinks(Feed& feed, const LinkPaging& paging, const ParallelFetch::Deliver& deliver);

} // namespace decant::odata
