// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/http/HttpClient.h"

namespace decant::saprfc {

Result<std::unique_ptr<Cursor>> readRows(HttpClient& http, const ReadRequest& request);
/// As Source::readKeys.
Result<std::vector<RowBatch>> readRowsByKey(HttpClient& http, const ReadRequest& request, std::span<const Key> keys);

} // namespace decant::saprfc
