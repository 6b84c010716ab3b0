// SPDX-License-Identifier: MIT
#include "core/schedule/AgentService.h"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>
#include <QSaveFile>
#include <QStandardPaths>

namespace decant {
namespace {

/// One word of a command line in a unit file, where `%` starts a specifier.
QString word(QString text)
{
    return u'"' +
           text.replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s).replace(u'\n', u"\\n"_s).replace(u'%', u"%%"_s) +
           u'"';
}

Result<> systemctl(const QStringList& arguments)
{
    QProcess process;
    process.start(u"systemctl"_s, QStringList{"--user"} + arguments);
    if (process.waitForFinished() && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0)
        return {};
    const QString said = QString::fromLocal8Bit(process.readAllStandardError()).trimmed();
    return fail(
        tr("systemctl --user %1 failed: %2").arg(arguments.first(), said.isEmpty() ? process.errorString() : said),
        tr("Without systemd, have your system start \"decant-cli agent\" at logon."));
}

} // namespace

AgentService AgentService::of(const QString& workspaceFolder)
{
    const QByteArray mark =
        QCryptographicHash::hash(workspaceFolder.toUtf8(), QCryptographicHash::Sha256).first(4).toHex();
    const QString name = u"decant-agent-%1.service"_s.arg(QString::fromLatin1(mark));
    return {name, QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/systemd/user/" + name};
}

bool AgentService::isInstalled() const
{
    return QFile::exists(file);
}

Result<> AgentService::install(const QString& program, const QString& workspaceFolder) const
{
    const bool wasInstalled = isInstalled();
    const QString text =
        u"[Unit]\nDescription=Decant agent\n\n[Service]\nExecStart=%1 --workspace %2 "
        u"agent\nRestart=on-failure\nRestartSec=10\n\n"
        "[Install]\nWantedBy=default.target\n"_s.arg(word(program), word(workspaceFolder).replace(u'$', u"$$"_s));
    QDir().mkpath(QFileInfo(file).path());
    if (QSaveFile unit(file); !unit.open(QIODevice::WriteOnly) || unit.write(text.toUtf8()) < 0 || !unit.commit())
        return fail(tr("Cannot write %1: %2.").arg(file, unit.errorString()));
    Result<> outcome = systemctl({"daemon-reload"});
    if (outcome)
        outcome = systemctl({"enable", "--now", name});
    if (!outcome && !wasInstalled)
        QFile::remove(file);
    return outcome;
}

Result<> AgentService::uninstall() const
{
    if (!isInstalled())
        return invalid(tr("The agent of this workspace is not installed."));
    TRY(systemctl({"disable", "--now", name}));
    QFile::remove(file);
    return systemctl({"daemon-reload"});
}

QStringList secretWarnings(const System& system)
{
    QStringList warnings;
    for (const SecretRef& secret : {system.logon.secret, system.logon.grantSecret, system.proxy.secret}) {
        if (secret.place == SecretRef::Place::Environment)
            warnings << tr("%1 takes a secret from the variable %2, which a service does not have. Use a secret file.")
                            .arg(system.name, secret.name);
        if (secret.place == SecretRef::Place::Keychain)
            warnings << tr("%1 has a secret in the keychain, which a service reaches only while you are logged on and "
                           "it is unlocked. A secret file always works.")
                            .arg(system.name);
    }
    warnings.removeDuplicates();
    return warnings;
}

} // namespace decant
