// SPDX-License-Identifier: MIT
#include "core/catalog/Secrets.h"

#include <QFile>
#include <QTextStream>
#include <QUuid>

namespace decant {
namespace {

using Place = SecretRef::Place;

Result<QString> readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(tr("Cannot read the secret file %1: %2.").arg(path, file.errorString()));
#ifdef Q_OS_UNIX
    if (file.permissions().testAnyFlags(QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther))
        return fail(tr("The secret file %1 is open to other users.").arg(path), tr("Make it owner-only: chmod 600."));
#endif
    const QString secret = QTextStream(&file).readLine(qint64{64} * 1024);
    if (secret.isEmpty())
        return fail(tr("The first line of the secret file %1 is empty.").arg(path));
    return secret;
}

Result<QString> read(const SecretRef& secret, Keychain& keychain, const Cancel& cancel)
{
    switch (secret.place) {
    case Place::Keychain:
        return keychain.read(secret.name, cancel);
    case Place::File:
        return readFile(secret.name);
    case Place::Environment:
        if (const QString value = qEnvironmentVariable(qPrintable(secret.name)); !value.isEmpty())
            return value;
        return fail(tr("The environment variable %1, which should hold a secret, is not set.").arg(secret.name));
    case Place::None:
        break;
    }
    return QString();
}

Result<> store(SecretRef& secret, const std::optional<QString>& typed, const QString& title, Keychain& keychain,
               const Cancel& cancel)
{
    if (!typed)
        return {};
    // A new entry each time, so that the old one stays right until the definition is saved.
    secret = {Place::Keychain, title + u' ' + QUuid::createUuid().toString()};
    return keychain.write(secret.name, *typed, cancel);
}

} // namespace

Result<Secrets> readSecrets(const System& system, Secrets typed, Keychain& keychain, const Cancel& cancel)
{
    if (!typed.logon) {
        TRY_SET(typed.logon, read(system.logon.secret, keychain, cancel));
    }
    if (!typed.proxy) {
        TRY_SET(typed.proxy, read(system.proxy.secret, keychain, cancel));
    }
    if (!typed.grant) {
        TRY_SET(typed.grant, read(system.logon.grantSecret, keychain, cancel));
    }
    if ((needsSecret(system.logon) && typed.logon->isEmpty()) ||
        (needsGrantSecret(system.logon) && typed.grant->isEmpty()))
        return invalid(tr("The logon to %1 needs a password or key.").arg(system.name));
    return typed;
}

Result<> storeSecrets(System& system, const Secrets& typed, const QString& workspace, Keychain& keychain,
                      const Cancel& cancel)
{
    const QString title = workspace + ": " + system.name;
    TRY(store(system.logon.secret, typed.logon, title, keychain, cancel));
    TRY(store(system.logon.grantSecret, typed.grant, title, keychain, cancel));
    return store(system.proxy.secret, typed.proxy, title, keychain, cancel);
}

void forgetSecrets(const System& before, const System& after, const QString& workspace, Keychain& keychain,
                   const Cancel& cancel)
{
    const QList<SecretRef> kept{after.logon.secret, after.logon.grantSecret, after.proxy.secret};
    for (const SecretRef& secret : {before.logon.secret, before.logon.grantSecret, before.proxy.secret})
        if (secret.place == Place::Keychain && secret.name.startsWith(workspace + ": ") && !kept.contains(secret))
            std::ignore = keychain.remove(secret.name, cancel);
}

bool needsGrantSecret(const Logon& logon)
{
    return logon.method == Logon::Method::OAuth && logon.grant != Logon::Grant::ClientCredentials;
}

bool needsSecret(const Logon& logon)
{
    return logon.method != Logon::Method::None && logon.method != Logon::Method::Certificate;
}

} // namespace decant
