// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"
#include "sample/odata/Quirks.h"

namespace sample::odata {

/// Answers a request for a set's rows, its `/$count`, or one `(key)`. `suffix` is what follows the set's name.
Reply answerSet(const Request& request, const Dataset& set, const std::string& suffix, bool v4, const Quirks& quirks);

} // namespace sample::odata
