// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/MapEdits.h"
#include "core/catalog/Run.h"
#include "core/workspace/Runs.h"
#include "core/workspace/Tables.h"
#include "sample/Server.h"
#include "tests/support/Check.h"

#include <QTemporaryDir>

namespace decant::test {

using Rows = QStringList; ///< Each row's values joined by `|`, with NULL for null.

/// Moves on instead of sleeping.
class InstantClock : public Clock {
public:
    QDateTime now() const override;
    Result<> wait(std::chrono::milliseconds duration, const Cancel& cancel) override;

    std::atomic<qint64> waitedMilliseconds = 0;
};

class MemoryKeychain : public Keychain {
public:
    Result<QString> read(const QString& entry, const Cancel&) override { return entries.value(entry); }
    Result<> write(const QString& entry, const QString& secret, const Cancel&) override;
    Result<> remove(const QString& entry, const Cancel&) override;

    QHash<QString, QString> entries;
};

/// `Things`: an integer key Id of 10, 20, 30 and so on, a Name like "thing 1", and an Amount.
sample::Dataset things(size_t rows);

/// Runs SQL on the workspace's copy as another program would.
Result<Rows> querySql(const QString& workspaceFolder, const QString& sql);

/// A sample server, an empty workspace, and in it a system for that server.
class Harness {
public:
    /// The server has the ERP sets, small, and `Things`.
    explicit Harness(size_t thingCount = 100, const QString& path = u"/v4/"_s, const sample::Listening& listening = {});

    std::shared_ptr<sample::State> state() { return server.state(); }
    /// Only while no request is under way.
    sample::Dataset& set(const std::string& name = "Things") { return state()->odata.set(name); }
    sample::odata::Quirks& quirks() { return state()->odata.quirks; }
    /// Answers requests for rows, counted from 1, in the server's place wherever `hook` gives a reply.
    void
    onPage(const std::function<std::optional<sample::Reply>(int page, const sample::Request&, sample::State&)>& hook);
    /// Serves a service of its own: this $metadata, and these bodies by the end of their path.
    void serve(const std::string& metadata, const std::map<std::string, std::string>& bodies);
    /// The targets of the requests so far, decoded, which are then forgotten.
    QStringList takeRequests();

    void saveSystem(const Secrets& typed = {});
    Table add(const QString& entity = u"Things"_s, const TableOptions& options = {});
    void change(const QString& table, const ColumnChange& change);
    Run run(const QString& table = u"Things"_s, const RunOptions& options = {}, const Cancel& cancel = {});
    QString log(const Run& run) const;

    Rows sql(const QString& statement) const { return must(querySql(workspace.paths().root, statement)); }
    /// The same for a complete copy of the set.
    Rows stored(const QString& table = u"Things"_s) const;
    Rows source(const std::string& name = "Things");

    QTemporaryDir folder;
    std::shared_ptr<InstantClock> clock = std::make_shared<InstantClock>();
    std::shared_ptr<MemoryKeychain> keychain = std::make_shared<MemoryKeychain>();
    sample::Server server;
    Workspace workspace;
    System system;
};

/// Like "succeeded +3 ~1 =96 -2", with the error where there is one.
QString outcome(const Run& run);

} // namespace decant::test
