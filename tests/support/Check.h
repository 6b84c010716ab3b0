// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QTest>

#include <stdexcept>

namespace decant::test {

/// The value of a step that must work. Qt Test reports the exception as the test's failure.
template <class T>
T must(Result<T> result)
{
    if (!result) {
        qWarning().noquote() << result.error().text();
        throw std::runtime_error(result.error().text().toStdString());
    }
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? u"(no error)"_s : result.error().text();
}

} // namespace decant::test

/// Copies the text, which may be part of a temporary.
#define CONTAINS(text, part)                                                                                           \
    do {                                                                                                               \
        const QString& searchedText = QString(text);                                                                   \
        QVERIFY2(searchedText.contains(part), qPrintable(searchedText));                                               \
    } while (false)
