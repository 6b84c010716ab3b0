// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Position.h"
#include "core/sources/http/ParallelFetch.h"
#include "core/sources/odata/Feed.h"

/// Paging by key: each request asks for the rows after the last key received. Changes at the source cannot shift a
/// row out of such a read. An error of kind ReadAgain means that the service cannot be read this way.
namespace decant::odata {

/// Up to `most` ranges of about equal size that cover all keys. The service names their ends, so skewed keys and its
/// collation do no harm.
Result<std::vector<KeySpan>> splitKeys(HttpClient& http, const Selection& selection, qint64 rows, int most);

struct KeysRead {
    std::optional<Key> first;
    std::optional<Key> last;
};

/// Reads until a page is empty or ends with the range's last key.
Result<KeysRead> readRange(Feed& feed, const KeySpan& span, const ParallelFetch::Deliver& deliver);

/// For a service that cannot count: shows that it obeys `$orderby` and `$filter` by asking for its highest key.
Result<> confirmOrder(Feed& feed, const KeysRead& read);

} // namespace decant::odata
