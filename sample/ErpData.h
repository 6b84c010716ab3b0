// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"

namespace sample {

struct ErpSize {
    size_t orders = 5000; ///< With four items each, and a vendor for every ten.
    size_t postings = 20'000;
    std::uint64_t seed = 1;
};

/// Vendors, CostCenters, PurchaseOrders, PurchaseOrderItems and the 40 columns of Postings. They refer to each other.
std::vector<Dataset> erpData(const ErpSize& size);

} // namespace sample
