// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Command.h"

/// The options that say how a table is kept up to date, which adding and editing share.
namespace decant::cli {

std::vector<Parameter> withLoadingOptions(std::vector<Parameter> parameters);

/// `loading` with what the call changes about it.
Result<Loading> loadingIn(const Call& call, Loading loading);

} // namespace decant::cli
