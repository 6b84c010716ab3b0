// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"
#include "sample/odata/Quirks.h"

/// Change tracking: delta links in V4, and SAP's ODP in V2.
namespace sample::odata {

bool asksForChanges(const Request& request, const Dataset& set, const Quirks& quirks);
Reply answerChanges(const Request& request, const Dataset& set, bool v4, const Quirks& quirks);

/// ODP's `DeltaLinksOf<Set>`.
Reply listDeltaTokens(const Dataset& set);

} // namespace sample::odata
