// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/ViewPlan.h"

namespace decant {

/// Pages through the base, and looks the related rows of each page up together. What concerns the base alone is left to
/// it, so its indexes or its source do that work.
std::shared_ptr<const Browsable> openSemanticView(ViewPlan plan);

} // namespace decant
