// SPDX-License-Identifier: MIT
#include "tests/support/Programs.h"

#include <QStandardPaths>

namespace decant::test {

Answer runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    return Cli::finish(process);
}

QString condaProgram(const QString& name)
{
    return QStandardPaths::findExecutable(name, {DECANT_SOURCE_DIR "/build/conda/bin"});
}

Postgres::Postgres()
{
    m_server.start(DECANT_SOURCE_DIR "/tests/support/postgres.sh", {});
    if (!m_server.waitForReadyRead(60'000))
        throw std::runtime_error("PostgreSQL did not start: " + m_server.readAllStandardError().toStdString());
    port = QString::fromLatin1(m_server.readLine().trimmed());
}

Postgres::~Postgres()
{
    Cli::finish(m_server);
}

Rows Postgres::sql(const QString& statement, const QString& user) const
{
    const Answer answer = runProgram(u"psql"_s, {"-XAtq0", "-Pnull=NULL", "-c", statement,
                                                 u"postgresql://%1:secret@127.0.0.1:%2/postgres"_s.arg(user, port)});
    return answer.status == 0 ? answer.out.split(QChar(0), Qt::SkipEmptyParts) : Rows{answer.err};
}

} // namespace decant::test
