// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"

namespace sample::odata {

std::string metadataXml(const std::vector<const Dataset*>& sets, bool v4);

std::string rowJson(const Dataset& set, size_t position, const std::vector<size_t>& columns, bool v4);

Reply errorReply(const Refusal& refusal, bool v4);

} // namespace sample::odata
