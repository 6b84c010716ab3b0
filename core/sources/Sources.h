// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"
#include "core/sources/Source.h"

namespace decant {

struct SourceKind {
    QString name;
    QString label;
    std::function<Result<std::unique_ptr<Source>>(Connection)> open;
};

const std::vector<SourceKind>& sourceKinds();

Result<SourceKind> sourceKind(const QString& name);

/// Makes no request.
Result<std::unique_ptr<Source>> openSource(Connection connection);

} // namespace decant
