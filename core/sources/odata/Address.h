// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

namespace decant::odata {

/// Query options in order, not yet percent-encoded.
using Options = QList<std::pair<QString, QString>>;

/// An address on the system, with its client and language. The path is already percent-encoded.
QUrl addressOf(const System& system, const QByteArray& path, const Options& options = {});

/// The path of the system's own address, which ends in a slash.
QByteArray rootPath(const System& system);

/// Where a next link leads. Its query stays as it is, but it never leaves the system, nor the service of `first`,
/// the address that the read began with. `base` is the context URL or the address of the page that held the link.
QUrl followLink(const System& system, const QByteArray& link, const QUrl& base, const QUrl& first);

} // namespace decant::odata
