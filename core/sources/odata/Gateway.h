// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/HttpClient.h"

namespace decant::odata {

struct Service {
    QString name;
    QString label;
    QByteArray path; ///< Percent-encoded; ends in a slash.
};

struct CatalogPage {
    std::vector<Service> services;
    QByteArray nextLink;
};

/// Reads a page of SAP Gateway's V2 or V4 service catalog.
Result<CatalogPage> parseCatalogPage(const QByteArray& body);

/// The services of both catalogs, each with a name of its own. Fails only when neither can be read.
Result<std::vector<Service>> readCatalogs(HttpClient& http);

} // namespace decant::odata
