// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/FileLock.h"
#include "core/sources/Connection.h"

#include <atomic>

namespace decant {

/// Protects a system from Decant. Lock files hold its ceiling on parallel requests across tables and processes, and
/// keep a wrong password to one try. Safe on any thread.
class Gate {
public:
    /// The right to make one request.
    struct Pass {
        FileLock logon; ///< Held while the logon is unproven, so that this request goes alone.
        FileLock slot;
    };

    explicit Gate(const Connection& connection);

    /// Waits for a free slot. Fails without waiting when this logon has been refused before.
    Result<Pass> enter(const Cancel& cancel);

    // The outcome of a request, reported while its pass is held.
    void logonAccepted();
    void logonRefused();
    /// A logon form in place of data may mean a wrong password or a passing fault, so it stops only this process.
    void logonDoubted();
    void overloaded();
    /// How long the system took to start answering a full page.
    void observeWait(std::chrono::milliseconds wait);

    int slotsInUse() const { return m_allowed; }

private:
    Result<FileLock> waitFor(const QStringList& names, const Cancel& cancel) const;
    Result<> checkNotRefused() const;
    QByteArray doubtMark() const { return m_logonMark + ' ' + QByteArray::number(QCoreApplication::applicationPid()); }
    void writeMark(const QByteArray& mark) const;
    QString refusalPath() const { return m_prefix + "refused"; }

    QString m_prefix;
    QString m_systemName;
    QByteArray m_logonMark;
    bool m_retryRefused;
    int m_ceiling;
    std::atomic_int m_allowed;
    std::atomic_bool m_logonProven;
    std::atomic_bool m_refusedHere = false;

    std::mutex m_mutex;
    std::optional<std::chrono::milliseconds> m_usualWait;
    int m_calmAnswers = 0;
};

} // namespace decant
