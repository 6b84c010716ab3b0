// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"

namespace decant::servicenow {

/// The value of `sysparm_query`. Encoded queries have no brackets, so the tree is multiplied out: a condition that is
/// ANDed with alternatives, as the paging key is, goes into every one of them.
QString printQuery(const Query& query);

/// All of a filter goes to the instance, except conditions whose answer would depend on the API user's time zone or on
/// fractions of a second, where Decant can evaluate them itself.
Pushdown shareFilter(const Entity& entity, const Query& filter);

/// Whether an id can be written into a query as a value.
bool fitsInQuery(std::string_view id);

} // namespace decant::servicenow
