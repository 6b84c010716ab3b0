// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

#include <QDateTime>

namespace decant {

/// The wall clock, and waiting on it. Tests put in one that never sleeps. Safe on any thread.
class Clock {
public:
    virtual ~Clock() = default;
    virtual QDateTime now() const;
    virtual Result<> wait(std::chrono::milliseconds duration, const Cancel& cancel);
};

} // namespace decant
