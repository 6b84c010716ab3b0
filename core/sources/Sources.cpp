// SPDX-License-Identifier: MIT
#include "core/sources/Sources.h"

#include "core/catalog/Recipe.h"
#include "core/sources/Records.h"
#include "core/sources/join/JoiningSource.h"
#include "core/sources/odata/ODataSource.h"
#include "core/sources/saprfc/RfcSource.h"
#include "core/sources/servicenow/ServiceNowSource.h"

namespace decant {

const std::vector<SourceKind>& sourceKinds()
{
    static const std::vector<SourceKind> kinds{
        {"odata", tr("OData V2 or V4"), tr("https://host:44300 for an SAP Gateway, or a service's root"), true,
         odata::complete, odata::open, odata::recordDecoder},
        {"servicenow", tr("ServiceNow"), "https://instance.service-now.com", false, servicenow::complete,
         servicenow::open, servicenow::recordDecoder},
        {"sap-rfc", tr("SAP tables and BAPIs"), "https://host:44300", true, saprfc::complete, saprfc::open,
         plainRecordDecoder,
         tr("The service /sap/bc/soap/rfc must be active in transaction SICF. SAP's API policy and your contract "
            "govern bulk "
            "extraction. This connector has been tested against a simulator only.")}};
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
    TRY_SET(std::unique_ptr<Source> source, kind.open(std::move(connection)));
    return joining(std::move(source));
}

RecordDecoder recordDecoderOf(const SourceKind& kind, const Entity& entity, const std::vector<Field>& fields)
{
    return isJoined(entity.locator) ? plainRecordDecoder(fields) : kind.recordDecoder(fields);
}

} // namespace decant
