// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Cli.h"

// Other makers' programs, which check what Decant writes.
namespace decant::test {

Answer runProgram(const QString& program, const QStringList& arguments);
/// One that `./dev test` installs from conda-forge. Empty where it could not.
QString condaProgram(const QString& name);

/// An empty server on loopback, for the user `owner` with the password `secret`.
class Postgres {
public:
    Postgres();
    ~Postgres();
    Q_DISABLE_COPY_MOVE(Postgres)

    /// The rows, or else the error.
    Rows sql(const QString& statement, const QString& user = u"owner"_s) const;

    QString port;

private:
    QProcess m_server;
};

} // namespace decant::test
