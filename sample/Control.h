// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Server.h"

namespace sample {

/// Performs a line typed to a running server, and answers in one line.
/// `change SET UPDATES DELETES` stamps so many rows as changed now, and deletes so many without a trace.
/// `stats` gives the requests and values served since it was last asked.
std::string control(State& state, const std::string& line);

} // namespace sample
