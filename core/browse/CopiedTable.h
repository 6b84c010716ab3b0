// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/Browsable.h"
#include "core/store/Copy.h"

namespace decant {

/// A table of the copy at this path, as it is now. Its pagers can jump.
Result<std::shared_ptr<const Browsable>> openCopiedTable(const QString& path, Id tableId, const Cancel& cancel);

} // namespace decant
