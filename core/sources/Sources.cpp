// SPDX-License-Identifier: MIT
#include "core/sources/Sources.h"

#include "core/sources/odata/ODataSource.h"

namespace decant {

const std::vector<SourceKind>& sourceKinds()
{
    static const std::vector<SourceKind> kinds{{u"odata"_s, tr("OData V2 or V4"), odata::open}};
    return kinds;
}

Result<SourceKind> sourceKind(const QString& name)
{
    if (const SourceKind* kind = findNamed(sourceKinds(), name))
        return *kind;
    return invalid(tr("Decant cannot read systems of kind %1.").arg(name),
                   tr("It reads: %1.").arg(namesIn(sourceKinds()).join(", ")));
}

Result<std::unique_ptr<Source>> openSource(Connection connection)
{
    TRY_SET(const SourceKind kind, sourceKind(connection.system.kind));
    return kind.open(std::move(connection));
}

} // namespace decant
