// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace decant {

using Headers = QList<std::pair<QByteArray, QByteArray>>;

struct Response {
    static constexpr qsizetype largestBody = qsizetype{512} * 1024 * 1024;
    static constexpr qsizetype padding = 64; ///< Spare capacity behind the body, which the JSON parser reads into.

    QUrl url;
    int status = 0;
    QString reason;
    Headers headers;
    QByteArray body;
    std::chrono::milliseconds wait{}; ///< Until the answer began.

    std::chrono::milliseconds took{};

    QByteArray header(QByteArrayView name) const;
    /// Invalid when the header is missing or no date.
    QDateTime date(QByteArrayView name = "Date") const;
    bool isWebPage() const;
};

/// One request and its whole answer, whatever the status; a POST when there is a form. It fails, with the cause in
/// plain words, when no whole answer arrives. `silence` is how long the server may send nothing.
Result<Response> exchange(QNetworkAccessManager& manager, QNetworkRequest request, const QByteArray& form,
                          std::chrono::seconds silence, const Cancel& cancel);

} // namespace decant
