// SPDX-License-Identifier: MIT
#include "core/workspace/Connect.h"

#include "core/sources/Sources.h"

#include <QProcess>

namespace decant {
namespace {

/// The server takes any free port, and ends when its input closes, so that none outlives a crash.
Result<> startSampleServer(Connection& connection)
{
    const std::shared_ptr<QProcess> server(new QProcess, [](QProcess* process) {
        process->kill();
        process->waitForFinished();
        delete process;
    });
    server->start(QCoreApplication::applicationDirPath() + "/decant-sample", {"--until-input-ends"});
    while (!server->canReadLine())
        if (!server->waitForReadyRead())
            return fail(tr("Cannot start the sample server %1: %2.").arg(server->program(), server->errorString()));

    QUrl url(connection.system.url);
    url.setPort(QUrl::fromEncoded(server->readLine().trimmed()).port());
    connection.system.url = url.toString();
    connection.server = server;
    return {};
}

} // namespace

Result<Connection> connectionTo(const Workspace& workspace, const System& system, const Cancel& cancel,
                                const Secrets& typed)
{
    Connection connection{.system = system,
                          .lockFolder = workspace.paths().locks(),
                          .cancel = cancel,
                          .clock = workspace.services().clock};
    TRY_SET(connection.secrets, readSecrets(system, typed, *workspace.services().keychain, cancel));
    if (system.isSample)
        TRY(startSampleServer(connection));
    return connection;
}

Result<std::unique_ptr<Source>> openForBrowsing(const Workspace& workspace, Id systemId, const Cancel& cancel)
{
    TRY_SET(const System system, workspace.get<System>(systemId));
    TRY_SET(Connection connection, connectionTo(workspace, system, cancel));
    connection.metadata = workspace.metadataOf(system);
    return openSource(std::move(connection));
}

Result<bool> pingSystem(const Workspace& workspace, Id systemId, const Cancel& cancel)
{
    TRY_SET(const std::vector<Listed> models, workspace.list<Model>());
    const auto listed = std::ranges::find(models, systemId, &Listed::parentId);
    if (listed == models.end())
        return false;
    TRY_SET(const Model model, workspace.get<Model>(listed->id));
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    TRY(source->ping(model.entity));
    return true;
}

} // namespace decant
