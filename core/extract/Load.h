// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Journal.h"
#include "core/store/Copy.h"

namespace decant {

/// Brings the table up to date: by a delta where that will do, else in full, and from where an unfinished run stopped.
Result<> load(const Plan& plan, Journal& journal, Source& source, Copy& copy);

} // namespace decant
