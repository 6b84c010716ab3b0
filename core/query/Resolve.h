// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Encoded.h"

namespace decant {

/// A checked encoded query.
struct Filter {
    Query query;
    std::vector<SortKey> order;
};

/// Finds the field at the end of a dot-walk.
using Walk = std::function<Result<Field>(const QString& path)>;

/// Parses an encoded query, checks every field and value against the entity, and evaluates its date functions.
/// What only ServiceNow can evaluate is refused unless the entity is on an instance. Without `walk`, which asks the
/// source, only the first step of a dot-walk is checked.
Result<Filter> resolveFilter(const QString& text, const Entity& entity, const Calendar& calendar,
                             const Walk& walk = {});

/// The name of the other field in a term that compares two; empty for any other term.
QString otherFieldOf(const Term& term);

} // namespace decant
