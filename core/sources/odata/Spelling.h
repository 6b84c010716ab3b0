// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Arena.h"
#include "core/sources/odata/EntitySet.h"

namespace decant::odata {

/// Turns OData's own spellings of dates, times and durations into a cell's.
class Spelling {
public:
    /// Text that is not such a spelling is returned as it is.
    std::string_view respell(std::string_view text, FieldType type, Arena& arena);

    /// Whether a `/Date(ms+offset)/` had an offset. Clients disagree on its meaning; here ms is always UTC.
    bool sawOffset() const { return m_sawOffset; }

private:
    std::string_view respellDate(std::string_view text, FieldType type, Arena& arena);

    bool m_sawOffset = false;
};

} // namespace decant::odata
