// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QFile>

#include <memory>

namespace decant {

/// Held across threads and processes until destroyed. It is the operating system's lock, which ends with its process:
/// a QLockFile stays locked for ever when its owner is killed between creating and writing it.
using FileLock = std::unique_ptr<QFile>;

/// Null when another holds the lock.
Result<FileLock> tryLock(const QString& path, std::chrono::milliseconds patience = {});

/// Whether someone holds it for longer than others who ask this.
Result<bool> isLocked(const QString& path);

} // namespace decant
