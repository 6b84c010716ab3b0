// SPDX-License-Identifier: MIT
#include "core/workspace/Workspace.h"

#include "core/base/FileLock.h"
#include "core/extract/Journal.h"
#include "core/store/Copy.h"

#include <QDir>
#include <QStandardPaths>

namespace decant {
namespace {

constexpr QFile::Permissions ownerFile = QFile::ReadOwner | QFile::WriteOwner;

Result<> createFolders(const Paths& paths)
{
    const QDir root(paths.root);
    // A folder that holds other things keeps its permissions. The databases in it are owner-only all the same.
    const bool isOurs = !root.exists() || root.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    if (!root.mkpath(paths.locks()))
        return fail(tr("Cannot create the workspace %1.").arg(paths.root),
                    tr("Choose a folder that you can write to."));
    if (isOurs)
        QFile::setPermissions(paths.root, ownerFile | QFile::ExeOwner);
    QFile::setPermissions(paths.locks(), ownerFile | QFile::ExeOwner);
    // SQLite gives its log files the permissions of their database.
    for (const QString& path : {paths.catalog(), paths.copy()})
        if (QFile file(path); !file.exists() && !file.open(QIODevice::Append, ownerFile))
            return fail(tr("Cannot create %1: %2.").arg(path, file.errorString()));
    return {};
}

} // namespace

QString Workspace::defaultFolder()
{
    const QString chosen = qEnvironmentVariable("DECANT_WORKSPACE");
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/decant"
                            : chosen;
}

Result<Workspace> Workspace::open(const QString& folder, Services services)
{
    Workspace workspace;
    workspace.m_paths = {QDir(folder).absolutePath()};
    workspace.m_services = std::move(services);
    const Paths& paths = workspace.m_paths;
    TRY(createFolders(paths));

    // Two programs may come to a new workspace at once.
    TRY_SET(const FileLock opening, tryLock(paths.locks() + "/opening", std::chrono::seconds(30)));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(Copy::open(paths.copy(), Copy::Access::Read));
    TRY(settleDeadRuns(paths, catalog));
    return workspace;
}

Result<Calendar> Workspace::calendar() const
{
    TRY_SET(const Catalog opened, catalog());
    TRY_SET(const Settings settings, opened.settings());
    return Calendar{m_services.clock->now(), QTimeZone::systemTimeZone(),
                    static_cast<Qt::DayOfWeek>(std::clamp(settings.firstDay, 1, 7))};
}

std::shared_ptr<void> Workspace::keepOpen() const
{
    return std::make_shared<std::pair<Result<Catalog>, Result<Copy>>>(catalog(),
                                                                      Copy::open(m_paths.copy(), Copy::Access::Read));
}

std::shared_ptr<MetadataCache> Workspace::metadataOf(const System& system) const
{
    const std::scoped_lock lock(m_caches->mutex);
    auto& [learntFrom, cache] = m_caches->bySystem[system.id];
    if (!cache || learntFrom != system) {
        learntFrom = system;
        cache = std::make_shared<MetadataCache>();
    }
    return cache;
}

void Workspace::forgetMetadata(Id systemId) const
{
    const std::scoped_lock lock(m_caches->mutex);
    m_caches->bySystem.remove(systemId);
}

} // namespace decant
