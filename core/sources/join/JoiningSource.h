// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"

namespace decant {

/// The source, which then also reads joins of its entities.
std::unique_ptr<Source> joining(std::unique_ptr<Source> source);

} // namespace decant
