// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Check.h"

#include <QFile>
#include <QFileInfo>

namespace decant::test {

/// A file of the public test data, which is not part of the project.
inline QString publicPath(const QString& name)
{
    return qEnvironmentVariable("DECANT_PUBLIC_DATA", DECANT_SOURCE_DIR "/../shared/data") + u'/' + name;
}

inline QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        must(Result<>(fail("Cannot read " + path)));
    return file.readAll();
}

} // namespace decant::test

#define NEEDS_PUBLIC_DATA()                                                                                            \
    do {                                                                                                               \
        if (QFileInfo::exists(::decant::test::publicPath("edmx/index.tsv")))                                           \
            break;                                                                                                     \
        QVERIFY2(qEnvironmentVariable("CI") != "true", "The public test data is missing");                             \
        QSKIP("The public test data is not part of the project; see docs/contributing.md");                            \
    } while (false)
