// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"
#include "sample/odata/Quirks.h"

#include <list>

namespace sample::odata {

/// Serves all sets at /v2/ and /v4/, and the ERP sets also as two services in SAP Gateway's catalogs.
struct Gateway {
    std::list<Dataset> sets;
    Quirks quirks;

    Dataset& set(const std::string& name);
    /// Makes reading all columns of this set cost the server next to nothing.
    void prerender(const std::string& name, bool v4);

    Reply answer(const Request& request) const;
};

} // namespace sample::odata
