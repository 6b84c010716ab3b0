// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QLockFile>

#include <memory>

namespace decant {

/// Held across threads and processes until destroyed. A lock whose process died is free.
using FileLock = std::unique_ptr<QLockFile>;

/// Null when another holds the lock.
inline Result<FileLock> tryLock(const QString& path, std::chrono::milliseconds patience = {})
{
    auto lock = std::make_unique<QLockFile>(path);
    lock->setStaleLockTime(0); // Otherwise Qt takes a living owner's lock after 30 seconds.
    if (lock->tryLock(patience))
        return lock;
    if (lock->error() == QLockFile::LockFailedError)
        return FileLock();
    return fail(tr("Cannot create the lock file %1.").arg(path),
                tr("Check that the workspace is writable and that its disk has room."));
}

} // namespace decant
