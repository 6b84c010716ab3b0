// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"
#include "core/sources/odata/EntitySet.h"

namespace decant::odata {

/// The value of `$filter`, in the literals of the set's version and not yet percent-encoded.
Result<QString> printFilter(const Query& query, const EntitySet& set);

/// Whether the set can be asked for the rows that meet the condition, or for those and more.
bool canSend(const Condition& condition, const EntitySet& set);

/// Whether it then sends no more. A service's negative tests and its order of text also take in empty values.
bool selectsExactly(const Condition& condition);

/// What follows the set's name in the address of one row, like `(Order='1',Item=10)`; percent-encoded.
Result<QByteArray> printKeyPredicate(const Key& key, const EntitySet& set);

} // namespace decant::odata
