// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/odata/EntitySet.h"
#include "core/sources/odata/Gateway.h"

namespace decant::odata {

struct Located {
    Service service;
    EntitySet set;

    Entity entity() const;
};

/// Finds entity sets. A system is one service, whose sets go by their own names, or an SAP Gateway host, where they
/// are called `SERVICE/Set` or, with no need of the catalog, `/path/of/the/service/Set`.
class Directory {
public:
    explicit Directory(HttpClient& http) : m_http(http) {}

    Result<QString> summary();
    Result<std::vector<EntitySummary>> search(const QString& words);
    Result<Located> locate(const QString& name);
    /// The sets that a navigation property leads to or comes from.
    Result<QStringList> neighboursOf(const QString& name);

private:
    using Services = std::shared_ptr<const std::vector<Service>>;
    using Document = std::shared_ptr<const csdl::Document>;

    /// One without a name when the system is a single service.
    Result<Services> services();
    Result<Document> metadata(const Service& service);
    /// The service that a name starts with, and the rest of the name.
    Result<std::optional<std::pair<Service, QString>>> splitName(const QString& name);
    Result<std::vector<EntitySummary>> setsOf(const Service& service, const QString& words);
    Result<std::vector<EntitySummary>> searchHost(const std::vector<Service>& all, const QString& words);
    Result<Located> locateIn(const Service& service, const QString& setName);
    const Connection& connection() const { return m_http.session()->connection(); }

    HttpClient& m_http;
};

} // namespace decant::odata
