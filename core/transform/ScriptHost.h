// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

#include <chrono>
#include <functional>

class QJSEngine;
class QJSValue;
class QThread;

namespace decant {

/// A JavaScript engine without files or network, on a thread of its own, which the calling thread watches.
/// A regular expression does not heed an interrupt, so a thread that is stuck in one is left behind with its engine.
class ScriptHost {
public:
    /// The limit is for one call.
    ScriptHost(std::chrono::milliseconds limit, Cancel cancel);
    ~ScriptHost();
    Q_DISABLE_COPY_MOVE(ScriptHost)

    /// Does the work on the engine's thread, and waits. Once a call has been stopped, the error is of kind TimedOut or
    /// Cancelled, and the work may never have returned from it.
    Result<> run(const std::function<Result<>()>& work);

    // Within the work:
    QJSEngine& engine();
    /// Keeps the value for later work.
    const QJSValue& keep(const QJSValue& value);
    /// Lets `enter` run a user's code, under the time limit.
    Result<QJSValue> call(const std::function<QJSValue()>& enter);

private:
    struct Shared;

    Failure stopped() const;

    std::chrono::milliseconds m_limit;
    Cancel m_cancel;
    std::shared_ptr<Shared> m_shared;
    std::unique_ptr<QThread> m_thread;
};

} // namespace decant
