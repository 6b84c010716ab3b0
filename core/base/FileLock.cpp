// SPDX-License-Identifier: MIT
#include "core/base/FileLock.h"

#include <QDeadlineTimer>
#include <QThread>

#ifdef Q_OS_WIN
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif

namespace decant {
namespace {

bool lock(const QFile& file)
{
#ifdef Q_OS_WIN
    return LockFile(reinterpret_cast<HANDLE>(_get_osfhandle(file.handle())), 0, 0, 1, 0);
#else
    return flock(file.handle(), LOCK_EX | LOCK_NB) == 0;
#endif
}

} // namespace

Result<FileLock> tryLock(const QString& path, std::chrono::milliseconds patience)
{
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadWrite))
        return fail(tr("Cannot create the lock file %1.").arg(path),
                    tr("Check that the workspace is writable and that its disk has room."));
    for (const QDeadlineTimer deadline(patience); !lock(*file); QThread::msleep(5))
        if (deadline.hasExpired())
            return FileLock();
    return file;
}

Result<bool> isLocked(const QString& path)
{
    TRY_SET(const FileLock free, tryLock(path, std::chrono::milliseconds(4)));
    return !free;
}

} // namespace decant
