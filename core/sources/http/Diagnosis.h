// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/Exchange.h"

namespace decant {

/// Why no whole answer arrived.
Failure diagnoseNetwork(const QNetworkReply& reply, const QList<QSslError>& tlsErrors, const QNetworkProxy& proxy);

/// Why an answer is not the data that was asked for: its status, a redirect elsewhere, or a web page.
Failure diagnoseAnswer(const Response& response, const QDateTime& now);

/// What a server says in an error body, with the ids that its administrators look up.
QString serverMessage(const QByteArray& body);

} // namespace decant
