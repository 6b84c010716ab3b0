// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/odata/Feed.h"

namespace decant::odata {

/// From the safest way to read a set to the one that asks least of the service.
enum class Paging { ByKey, ByOrderedLinks, ByLinks };

constexpr auto namesOf(Paging)
{
    return std::array{"keys", "ordered links", "links"};
}

/// Starts to read in the best way that the set allows, `best` at most. When the service proves unable, the cursor
/// lowers `best` and fails with ReadAgain.
Result<std::unique_ptr<Cursor>> openCursor(HttpClient& http, const Selection& selection, const ReadRequest& request,
                                           Paging& best);

} // namespace decant::odata
