// SPDX-License-Identifier: MIT
#include "core/workspace/Systems.h"

#include "core/sources/Sources.h"
#include "core/workspace/Connect.h"
#include "core/workspace/Tables.h"

#include <QFile>
#include <QSaveFile>

namespace decant {
namespace {

Result<> confirmReload(const Workspace& workspace, const System& system)
{
    TRY_SET(const std::vector<TableStatus> tables, listTables(workspace));
    QStringList loaded;
    for (const TableStatus& table : tables)
        if (table.system.id == system.id && table.freshness.extractedAt.isValid())
            loaded << table.name;
    if (loaded.isEmpty())
        return {};
    return fail(Error::Kind::NeedsApproval,
                tr("With another address or client, the next run of each table of %1 reloads it in full and replaces "
                   "all its rows: %2.")
                    .arg(system.name, abridged(loaded)));
}

Result<> writeSecretFile(const QString& path, const QString& secret)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(secret.toUtf8() + '\n') < 0 || !file.commit())
        return fail(tr("Cannot write the secret file %1: %2.").arg(path, file.errorString()));
    return {};
}

} // namespace

Result<System> saveSystem(const Workspace& workspace, System system, const Secrets& typed, Approval approval,
                          const Cancel& cancel)
{
    TRY_SET(system, completed(std::move(system)));
    const Logon& logon = system.logon;
    if ((needsSecret(logon) && logon.secret.place == SecretRef::Place::None && !typed.logon) ||
        (needsGrantSecret(logon) && logon.grantSecret.place == SecretRef::Place::None && !typed.grant))
        return invalid(tr("The logon to %1 needs a password or key.").arg(system.name));

    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const System before, system.id == 0 ? System() : catalog.get<System>(system.id));
    if (system.id != 0 && system.kind != before.kind)
        return invalid(tr("A system keeps its kind."), tr("Add a new system instead."));
    if (system.id != 0 && system.origin() != before.origin()) {
        system.isSample = false;
        if (approval == Approval::Ask)
            TRY(confirmReload(workspace, system));
    }

    Keychain& keychain = *workspace.services().keychain;
    TRY(storeSecrets(system, typed, workspace.paths().root, keychain, cancel));
    if (const Result<> saved = catalog.transact([&] { return catalog.save(system); }); !saved) {
        forgetSecrets(system, before, workspace.paths().root, keychain, cancel);
        return Failure(saved.error());
    }
    forgetSecrets(before, system, workspace.paths().root, keychain, cancel);
    return system;
}

Result<QString> testSystem(const Workspace& workspace, const System& system, const Secrets& typed, const Cancel& cancel)
{
    TRY_SET(const System tidy, completed(system));
    TRY_SET(Connection connection, connectionTo(workspace, tidy, cancel, typed));
    connection.retryRefusedLogon = true;
    TRY_SET(const std::unique_ptr<Source> source, openSource(std::move(connection)));
    return source->test();
}

Result<QString> replaceSecret(const Workspace& workspace, const System& system, const Secrets& typed,
                              const Cancel& cancel)
{
    if (system.logon.method == Logon::Method::None)
        return invalid(tr("%1 has no logon that could use a secret.").arg(system.name));
    TRY_SET(QString found, testSystem(workspace, system, typed, cancel));
    if (typed.logon && system.logon.secret.place == SecretRef::Place::File)
        TRY(writeSecretFile(system.logon.secret.name, *typed.logon));
    else
        TRY(saveSystem(workspace, system, typed, Approval::Ask, cancel));
    return found;
}

} // namespace decant
