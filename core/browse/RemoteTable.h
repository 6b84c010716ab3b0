// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/Browsable.h"
#include "core/sources/Source.h"

namespace decant {

using SourceOpener = std::function<Result<std::unique_ptr<Source>>(const Cancel&)>;

/// A model whose rows are read from its source when they are asked for, with the filter and the order pushed down.
/// Opening it makes no request.
std::shared_ptr<const Browsable> openRemoteTable(const Model& model, SourceOpener openSource);

} // namespace decant
