// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"

#include <QJsonDocument>

namespace decant::test {

QJsonArray Answer::array() const
{
    return QJsonDocument::fromJson(out.toUtf8()).array();
}

QJsonObject Answer::object() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

std::unique_ptr<QProcess> Cli::start(const QString& command) const
{
    auto process = std::make_unique<QProcess>();
    process->start(QCoreApplication::applicationDirPath() + "/decant-cli",
                   QStringList{"-w", m_folder} + QProcess::splitCommand(command));
    return process;
}

Answer Cli::finish(QProcess& process)
{
    process.closeWriteChannel();
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(process.readAllStandardError())};
}

Answer Cli::operator()(const QString& command, const QByteArray& input) const
{
    const std::unique_ptr<QProcess> process = start(command);
    process->write(input);
    return finish(*process);
}

} // namespace decant::test
