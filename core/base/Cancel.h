// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <atomic>
#include <memory>

namespace decant {

/// A stop request that all copies share. `request()` is safe on any thread and in a signal handler.
class Cancel {
public:
    void request() const { m_state->requested = true; }

    bool requested() const
    {
        for (const State* state = m_state.get(); state; state = state->parent.get())
            if (state->requested)
                return true;
        return false;
    }

    Result<> check() const
    {
        if (requested())
            return failure();
        return {};
    }

    /// Stops when this one does, and can also be stopped alone.
    Cancel child() const
    {
        Cancel child;
        child.m_state->parent = m_state;
        return child;
    }

    static Failure failure() { return fail(Error::Kind::Cancelled, tr("Cancelled.")); }

private:
    struct State {
        std::atomic_bool requested = false;
        std::shared_ptr<const State> parent;
    };
    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace decant
