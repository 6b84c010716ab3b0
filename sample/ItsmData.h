// SPDX-License-Identifier: MIT
#pragma once

#include "sample/servicenow/Instance.h"

namespace sample {

struct ItsmSize {
    size_t incidents = 5000;
    size_t events = 20'000;
    std::uint64_t seed = 1;
};

/// task, incident, sys_user, sys_user_group, cmdb_ci, sys_journal_field, the view incident_caller, the 40 columns of
/// u_event, and their metadata.
servicenow::Instance itsmData(const ItsmSize& size);

} // namespace sample
