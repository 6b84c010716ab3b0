// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Keychain.h"
#include "core/catalog/System.h"

namespace decant {

/// A system's secrets, in memory only.
struct Secrets {
    std::optional<QString> logon;
    std::optional<QString> proxy;
    std::optional<QString> grant;
};

/// Completes `typed` with the system's stored secrets.
Result<Secrets> readSecrets(const System& system, Secrets typed, Keychain& keychain, const Cancel& cancel);

/// Puts the typed secrets in the keychain, and points the system at them.
Result<> storeSecrets(System& system, const Secrets& typed, const QString& workspace, Keychain& keychain,
                      const Cancel& cancel);

/// Removes the keychain entries of `before` that `after` no longer uses, as far as the keychain lets it.
/// Only those that this workspace made: a copy of a workspace shares the original's.
void forgetSecrets(const System& before, const System& after, const QString& workspace, Keychain& keychain,
                   const Cancel& cancel);

/// Whether the logon cannot work without a secret. A certificate's key may have no passphrase.
bool needsSecret(const Logon& logon);
bool needsGrantSecret(const Logon& logon);

} // namespace decant
