// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/odata/Feed.h"

namespace decant::odata {

/// Reads with change tracking, in V4 or through SAP's ODP: all rows when the request's delta link is empty, else the
/// changes since that link. An error of kind ReadAgain means that the link is of no use any more.
Result<std::unique_ptr<Cursor>> openChanges(HttpClient& http, Selection selection, const ReadRequest& request);

/// The key in an id like `Orders(Number='1',Item=10)`, or in a bare value. Nothing when it is not one of this set.
std::optional<Key> parseKeyPredicate(const QString& id, const EntitySet& set);

} // namespace decant::odata
