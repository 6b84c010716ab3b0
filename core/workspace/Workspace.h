// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Catalog.h"
#include "core/extract/Plan.h"
#include "core/sources/Connection.h"

namespace decant {

/// A folder with definitions, history and the copy. It is a cheap handle that any thread may copy and use.
/// What a user can do with it is in the other files of this folder, one function for each action. Those that take a
/// Cancel may wait for a source, the keychain or another writer, so the window calls them in the background.
class Workspace {
public:
    struct Services {
        std::shared_ptr<Clock> clock = std::make_shared<Clock>();
        std::shared_ptr<Keychain> keychain = std::make_shared<Keychain>();
    };

    /// From DECANT_WORKSPACE, else the user's data folder.
    static QString defaultFolder();

    /// Creates what is missing.
    static Result<Workspace> open(const QString& folder, Services services);

    const Paths& paths() const { return m_paths; }
    const Services& services() const { return m_services; }
    /// For the calling thread.
    Result<Catalog> catalog() const { return Catalog::open(m_paths.catalog()); }

    template <class T>
    Result<T> get(const auto& idOrName) const
    {
        TRY_SET(const Catalog opened, catalog());
        return opened.get<T>(idOrName);
    }

    template <class T>
    Result<std::vector<Listed>> list() const
    {
        TRY_SET(const Catalog opened, catalog());
        return opened.list<T>();
    }

    /// Now, in this machine's zone.
    Result<Calendar> calendar() const;

    /// For a window. The last connection to close locks its database for a checkpoint; while this is held, none is
    /// last.
    std::shared_ptr<void> keepOpen() const;

    /// What browsing has learnt about a system. Runs do not use it.
    std::shared_ptr<MetadataCache> metadataOf(const System& system) const;
    void forgetMetadata(Id systemId) const;

private:
    struct Caches {
        std::mutex mutex;
        QHash<Id, std::pair<System, std::shared_ptr<MetadataCache>>> bySystem;
    };

    Paths m_paths;
    Services m_services;
    std::shared_ptr<Caches> m_caches = std::make_shared<Caches>();
};

/// Whether the user has agreed to what an action's NeedsApproval error described.
enum class Approval { Ask, Given };

} // namespace decant
