// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

namespace decant {

/// The desktop's keychain, through QtKeychain. Calls block, on any thread; the main thread must run its event loop.
class Keychain {
public:
    virtual ~Keychain() = default;
    virtual Result<QString> read(const QString& entry, const Cancel& cancel);
    virtual Result<> write(const QString& entry, const QString& secret, const Cancel& cancel);
    virtual Result<> remove(const QString& entry, const Cancel& cancel);
};

} // namespace decant
