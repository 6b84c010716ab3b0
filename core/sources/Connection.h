// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Clock.h"
#include "core/catalog/Secrets.h"

#include <QHash>

#include <functional>
#include <mutex>

namespace decant {

/// Keeps parsed metadata between sources of one system, so that browsing asks for it once. Safe on any thread.
class MetadataCache {
public:
    template <class T>
    Result<std::shared_ptr<const T>> get(const QString& key, const std::function<Result<T>()>& load)
    {
        if (const std::scoped_lock lock(m_mutex); m_entries.contains(key))
            return std::static_pointer_cast<const T>(m_entries.value(key));
        TRY_SET(T loaded, load());
        const auto entry = std::make_shared<const T>(std::move(loaded));
        const std::scoped_lock lock(m_mutex);
        m_entries.insert(key, entry);
        return entry;
    }

private:
    std::mutex m_mutex;
    QHash<QString, std::shared_ptr<const void>> m_entries;
};

/// All that a source needs to reach its system.
struct Connection {
    System system;
    Secrets secrets;
    QString lockFolder; ///< Where the processes of a workspace share the system's request slots.
    Cancel cancel;
    bool retryRefusedLogon = false; ///< For a connection test, which the user asks for knowingly.
    std::shared_ptr<Clock> clock = std::make_shared<Clock>();
    std::shared_ptr<MetadataCache> metadata = std::make_shared<MetadataCache>();
    std::shared_ptr<void> server; ///< The sample server, where this connection has started one.
    std::function<void(const QString&)> log = [](const QString&) {}; ///< Called on any thread.
};

} // namespace decant
