// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Harness.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace decant::test {

struct Answer {
    int status = 0;
    QString out;
    QString err;

    QJsonArray array() const;
    QJsonObject object() const;
    QJsonObject first() const { return array().at(0).toObject(); }
};

/// Runs the real decant-cli on one workspace.
class Cli {
public:
    explicit Cli(QString workspaceFolder) : m_folder(std::move(workspaceFolder)) {}

    /// The command is split at spaces, except within double quotes.
    Answer operator()(const QString& command, const QByteArray& input = {}) const;
    std::unique_ptr<QProcess> start(const QString& command) const;
    static Answer finish(QProcess& process);

private:
    QString m_folder;
};

} // namespace decant::test
