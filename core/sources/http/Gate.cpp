// SPDX-License-Identifier: MIT
#include "core/sources/http/Gate.h"

#include <QCryptographicHash>
#include <QFile>
#include <QThread>

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr int calmAnswersPerSlot = 20;

/// Tells a changed logon from the refused one. Two bytes are enough for that, and too few to test guesses against.
QByteArray logonMark(const Connection& connection)
{
    const System& system = connection.system;
    const QStringList parts{system.origin(),
                            nameOf(system.logon.method),
                            system.logon.user,
                            system.logon.header,
                            system.logon.tokenUrl,
                            system.logon.scope,
                            system.logon.certificateFile,
                            connection.secrets.logon.value_or(QString()),
                            system.logon.account,
                            connection.secrets.grant.value_or(QString()),
                            nameOf(system.logon.grant),
                            QString::number(system.logon.clientInHeader),
                            system.proxy.address,
                            system.proxy.user,
                            connection.secrets.proxy.value_or(QString())};
    return QCryptographicHash::hash(parts.join(u'\n').toUtf8(), QCryptographicHash::Sha256).first(2).toHex();
}

} // namespace

Gate::Gate(const Connection& connection)
    : m_prefix(u"%1/system-%2."_s.arg(connection.lockFolder, QString::number(connection.system.id))),
      m_systemName(connection.system.name),
      m_logonMark(logonMark(connection)),
      m_retryRefused(connection.retryRefusedLogon),
      m_ceiling(connection.system.parallel),
      m_allowed(m_ceiling),
      m_logonProven(connection.system.logon.method == Logon::Method::None && connection.system.proxy.user.isEmpty())
{
}

Result<FileLock> Gate::waitFor(const QStringList& names, const Cancel& cancel) const
{
    while (!cancel.requested()) {
        for (const QString& name : names) {
            TRY_SET(FileLock lock, tryLock(m_prefix + name));
            if (lock)
                return lock;
        }
        QThread::msleep(3);
    }
    return Cancel::failure();
}

Result<> Gate::checkNotRefused() const
{
    QFile file(refusalPath());
    const QByteArray mark = !m_retryRefused && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (!m_refusedHere && mark != m_logonMark && mark != doubtMark())
        return {};
    const QString cause = mark == doubtMark() ? tr("it sent a logon page")
                                              : tr("HTTP 401, or 407 from its proxy: wrong user or password");
    return fail(Error::Kind::LogonRefused,
                tr("%1 refused this logon before (%2), so it was not tried again: that could lock the account.")
                    .arg(m_systemName, cause),
                tr("Enter a new secret, or test the connection once the account is in order."));
}

Result<Gate::Pass> Gate::enter(const Cancel& cancel)
{
    Pass pass;
    if (!m_logonProven) {
        TRY_SET(pass.logon, waitFor({u"logon"_s}, cancel));
    }
    // Whoever waits for a slot holds the turnstile, so a busy run cannot take back each slot that it frees.
    TRY_SET(const FileLock turnstile, waitFor({u"turnstile"_s}, cancel));
    QStringList names;
    for (int i = 0; i < m_allowed; ++i)
        names << u"slot-%1"_s.arg(i);
    TRY_SET(pass.slot, waitFor(names, cancel));
    TRY(checkNotRefused());
    return pass;
}

void Gate::logonAccepted()
{
    if (!m_logonProven.exchange(true))
        QFile::remove(refusalPath());
}

void Gate::logonRefused()
{
    m_refusedHere = true;
    writeMark(m_logonMark);
}

void Gate::logonDoubted()
{
    if (!m_logonProven)
        writeMark(doubtMark());
}

void Gate::writeMark(const QByteArray& mark) const
{
    if (QFile file(refusalPath()); file.open(QIODevice::WriteOnly))
        file.write(mark);
}

void Gate::overloaded()
{
    const std::scoped_lock lock(m_mutex);
    m_allowed = std::max(1, m_allowed / 2);
    m_calmAnswers = 0;
}

void Gate::observeWait(std::chrono::milliseconds wait)
{
    const std::scoped_lock lock(m_mutex);
    const auto usual = m_usualWait.value_or(wait);
    m_usualWait = (usual * 9 + wait) / 10;
    if (wait > 2 * usual && wait > usual + 500ms) {
        m_allowed = std::max(1, m_allowed - 1);
        m_calmAnswers = 0;
    } else if (++m_calmAnswers % calmAnswersPerSlot == 0) {
        m_allowed = std::min(m_ceiling, m_allowed + 1);
    }
}

} // namespace decant
