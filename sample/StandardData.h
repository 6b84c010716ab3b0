// SPDX-License-Identifier: MIT
#pragma once

#include "sample/odata/Gateway.h"
#include "sample/rfc/Backend.h"

namespace sample {

/// The common tables of ECC, and three BAPIs over them.
rfc::Backend eccData();

/// The common services of S/4HANA and SuccessFactors, at their own paths and in no catalog.
void addStandardServices(odata::Gateway& gateway);

} // namespace sample
