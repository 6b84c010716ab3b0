// SPDX-License-Identifier: MIT
#include "core/sources/odata/Gateway.h"

#include "core/sources/odata/Address.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace decant::odata {
namespace {

constexpr int mostCatalogPages = 1000;

void addService(std::vector<Service>& services, const QString& name, const QJsonValue& row)
{
    // The host in the catalog is the one that the system knows itself by, so only the path counts.
    QByteArray path = QUrl(row["ServiceUrl"].toString()).path(QUrl::FullyEncoded).toLatin1();
    if (name.isEmpty() || !path.startsWith('/'))
        return;
    if (!path.endsWith('/'))
        path += '/';
    services.push_back({name, row["Description"].toString(name), path});
}

QString withVersion(const QString& name, const QJsonValue& version)
{
    const int number = version.toVariant().toInt();
    return number > 1 ? u"%1;v=%2"_s.arg(name, QString::number(number)) : name;
}

Result<std::vector<Service>> readCatalog(HttpClient& http, const QByteArray& path, const Options& options)
{
    const System& system = http.session()->connection().system;
    const QUrl first = addressOf(system, path, options);
    std::vector<Service> services;
    QUrl url = first;
    for (int pages = 0; pages < mostCatalogPages; ++pages) {
        TRY_SET(const CatalogPage page, http.retrying([&]() -> Result<CatalogPage> {
            TRY_SET(const Response response, http.get(url, {{"Accept", "application/json"}}));
            return parseCatalogPage(response.body);
        }));
        services.insert(services.end(), page.services.begin(), page.services.end());
        if (page.nextLink.isEmpty())
            return services;
        url = followLink(system, page.nextLink, url, first);
    }
    return fail(tr("The service catalog's next links never end."));
}

Result<std::vector<Service>> readV4Catalog(HttpClient& http)
{
    const QByteArray path = "/sap/opu/odata4/iwfnd/config/default/iwfnd/catalog/0002/ServiceGroups";
    auto services = readCatalog(http, path, {{"$expand", "DefaultSystem($expand=Services)"}});
    if (services || services.error().httpStatus != 400)
        return services;
    return readCatalog(http, path, {{"$expand", "DefaultSystem($expand=RecommendedServices)"}});
}

} // namespace

Result<CatalogPage> parseCatalogPage(const QByteArray& body)
{
    const QJsonValue root = QJsonDocument::fromJson(body).object();
    if (!root["d"]["results"].isArray() && !root["value"].isArray())
        return fail(tr("The answer is not an SAP Gateway service catalog."));

    CatalogPage page{.nextLink = root["d"]["__next"].toString(root["@odata.nextLink"].toString()).toUtf8()};
    for (const QJsonValue row : root["d"]["results"].toArray()) {
        const QString name = row["TechnicalServiceName"].toString(row["Title"].toString(row["ID"].toString()));
        addService(page.services, withVersion(name, row["TechnicalServiceVersion"]), row);
    }
    for (const QJsonValue group : root["value"].toArray())
        for (const QString& list : {u"Services"_s, u"RecommendedServices"_s})
            for (const QJsonValue row : group["DefaultSystem"][list].toArray())
                addService(page.services, withVersion(row["ServiceId"].toString(), row["ServiceVersion"]), row);
    return page;
}

Result<std::vector<Service>> readCatalogs(HttpClient& http)
{
    const auto v2 = readCatalog(http, "/sap/opu/odata/IWFND/CATALOGSERVICE;v=2/ServiceCollection", {});
    if (!v2 && v2.error().kind != Error::Kind::Failed)
        return v2;
    const auto v4 = readV4Catalog(http);
    if (!v4 && v4.error().kind != Error::Kind::Failed)
        return v4;
    if (!v2 && !v4)
        return v2;

    std::vector<Service> services;
    QSet<QString> names;
    QSet<QByteArray> paths;
    for (const auto* catalog : {&v2, &v4}) {
        for (Service service : catalog->value_or(std::vector<Service>())) {
            if (paths.contains(service.path))
                continue;
            if (names.contains(service.name.toLower()))
                service.name = QString::fromLatin1(service.path.chopped(1));
            paths.insert(service.path);
            names.insert(service.name.toLower());
            services.push_back(service);
        }
    }
    return services;
}

} // namespace decant::odata
