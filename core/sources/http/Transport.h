// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"

#include <QNetworkProxy>
#include <QSslConfiguration>

namespace decant {

/// The system's trust and client certificate, read from their files. Nothing when it needs no TLS.
Result<std::optional<QSslConfiguration>> tlsFor(const Connection& connection);

/// The proxy that the system's setting gives for this address.
QNetworkProxy proxyFor(const Connection& connection, const QUrl& url);

bool sameOrigin(const QUrl& a, const QUrl& b);

} // namespace decant
