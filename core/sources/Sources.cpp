// SPDX-License-Identifier: MIT
#include "core/sources/Sources.h"

#include "core/sources/odata/ODataSource.h"
#include "core/sources/servicenow/ServiceNowSource.h"

namespace decant {

const std::vector<SourceKind>& sourceKinds()
{
    static const std::vector<SourceKind> kinds{
        {"odata", tr("OData V2 or V4"), tr("https://host:44300 for an SAP Gateway, or a service's root"), true,
         odata::complete, odata::open, odata::recordDecoder},
        {"servicenow", tr("ServiceNow"), "https://instance.service-now.com", false, servicenow::complete,
         servicenow::open, servicenow::recordDecoder}};
    return kinds;
}

Result<SourceKind> sourceKind(const QString& name)
{
    if (const SourceKind* kind = findNamed(sourceKinds(), name))
        return *kind;
    return invalid(tr("Decant cannot read systems of kind %1.").arg(name),
                   tr("It reads: %1.").arg(namesIn(sourceKinds()).join(", ")));
}

System newSystem(const QString& kind)
{
    const SourceKind* known = findNamed(sourceKinds(), kind);
    return {.kind = kind, .language = known && known->isSap ? u"EN"_s : QString()};
}

Result<System> completed(System system)
{
    TRY_SET(const SourceKind kind, sourceKind(system.kind));
    system.kind = kind.name;
    kind.complete(system);
    return checked(std::move(system));
}

Result<std::unique_ptr<Source>> openSource(Connection connection)
{
    TRY_SET(const SourceKind kind, sourceKind(connection.system.kind));
    return kind.open(std::move(connection));
}

} // namespace decant
