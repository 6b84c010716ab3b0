// SPDX-License-Identifier: MIT
#pragma once

#include "sample/rfc/Backend.h"

namespace sample::rfc {

bool isTableReader(const std::string& function);

/// With the real function's limits: rows of 512 characters, stars for lost digits, halved RAW fields and no order.
Results readTable(const Backend& backend, const std::string& function, const Arguments& arguments, size_t& values);

} // namespace sample::rfc
