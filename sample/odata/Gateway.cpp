// SPDX-License-Identifier: MIT
#include "sample/odata/Gateway.h"

#include "sample/odata/Changes.h"
#include "sample/odata/SetQuery.h"
#include "sample/odata/Wire.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace sample::odata {
namespace {

struct Service {
    std::string path;
    bool v4 = false;
    std::vector<std::string> sets; ///< Beside those that name it. /v2/ and /v4/ have all that name none.
};

constexpr const char* masterDataPath = "/sap/opu/odata/sap/MASTER_DATA_SRV/";
constexpr const char* purchasingPath = "/sap/opu/odata4/sap/purchasing/srvd/sap/purchasing/0001/";

std::optional<Reply> catalog(const Request& request)
{
    if (request.path == "/sap/opu/odata/IWFND/CATALOGSERVICE;v=2/ServiceCollection")
        return Reply{200, std::string(R"({"d":{"results":[{"ID":"MASTER_DATA_SRV_0001","Description":"Master data",)") +
                              R"("TechnicalServiceName":"MASTER_DATA_SRV","TechnicalServiceVersion":1,)" +
                              R"("ServiceUrl":"https://backend.invalid:44300)" + masterDataPath + "\"}]}}"};
    if (request.path == "/sap/opu/odata4/iwfnd/config/default/iwfnd/catalog/0002/ServiceGroups")
        return Reply{200, std::string(R"({"value":[{"GroupId":"PURCHASING","DefaultSystem":{"Services":[{)") +
                              R"("ServiceId":"PURCHASING","ServiceVersion":"0001","Description":"Purchasing",)" +
                              R"("ServiceUrl":")" + purchasingPath + "?sap-client=100\"}]}}]}"};
    return std::nullopt;
}

Reply answerService(const Gateway& gateway, const Service& service, const Request& request)
{
    std::vector<const Dataset*> sets;
    for (const Dataset& set : gateway.sets)
        if (!set.service.empty() ? set.service == service.path
                                 : service.path.size() == 4 || std::ranges::count(service.sets, set.name) > 0)
            sets.push_back(&set);
    const std::string rest = request.path.substr(service.path.size());
    if (rest == "$metadata")
        return {200, metadataXml(sets, service.v4), "application/xml; charset=utf-8"};
    const std::string name = rest.substr(0, rest.find_first_of("(/"));
    for (const Dataset* each : sets)
        if (each->tracksChanges && !service.v4 && name == "DeltaLinksOf" + each->name)
            return listDeltaTokens(*each);
    const auto set = std::ranges::find(sets, name, &Dataset::name);
    if (set == sets.end())
        throw Refusal{404, "Resource not found for segment " + name};
    if (asksForChanges(request, **set, gateway.quirks))
        return answerChanges(request, **set, service.v4, gateway.quirks);
    return answerSet(request, **set, rest.substr(name.size()), service.v4, gateway.quirks);
}

} // namespace

Dataset& Gateway::set(const std::string& name)
{
    const auto found = std::ranges::find(sets, name, &Dataset::name);
    if (found == sets.end())
        throw std::out_of_range("There is no set " + name);
    return *found;
}

void Gateway::prerender(const std::string& name, bool v4)
{
    Dataset& rows = set(name);
    std::vector<size_t> columns(rows.properties.size());
    std::iota(columns.begin(), columns.end(), 0);
    rows.prerender(v4, [&](size_t position) { return rowJson(rows, position, columns, v4); });
}

Reply Gateway::answer(const Request& request) const
{
    std::vector<Service> services{{"/v2/", false},
                                  {"/v4/", true},
                                  {masterDataPath, false, {"Vendors", "CostCenters", "Postings"}},
                                  {purchasingPath, true, {"PurchaseOrders", "PurchaseOrderItems"}}};
    for (const Dataset& each : sets)
        if (!each.service.empty())
            services.push_back({each.service});
    if (const std::optional<Reply> listing = catalog(request))
        return quirks.hidesCatalogs ? errorReply({403, "No authorization to access the catalog"}, false) : *listing;
    for (const Service& service : services) {
        try {
            if (request.path.starts_with(service.path))
                return answerService(*this, service, request);
        } catch (const Refusal& refusal) {
            return errorReply(refusal, service.v4);
        }
    }
    return {404, "<html><head><title>Service cannot be reached</title></head></html>", "text/html"};
}

} // namespace sample::odata
