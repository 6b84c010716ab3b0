// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Connection.h"
#include "core/sources/Source.h"

namespace decant {

struct SourceKind {
    QString name;
    QString label;
    QString addressExample;
    bool isSap = true;                     ///< It has clients, and a language by default.
    std::function<void(System&)> complete; ///< Fills in the kind's defaults.
    std::function<Result<std::unique_ptr<Source>>(Connection)> open;
    std::function<RecordDecoder(const std::vector<Field>&)> recordDecoder;
    QString caveat; ///< What to know before adding such a system.
};

const std::vector<SourceKind>& sourceKinds();

Result<SourceKind> sourceKind(const QString& name);

System newSystem(const QString& kind);

/// The system as it is stored: with its kind's defaults, and checked.
Result<System> completed(System system);

RecordDecoder recordDecoderOf(const SourceKind& kind, const Entity& entity, const std::vector<Field>& fields);
/// Makes no request.
Result<std::unique_ptr<Source>> openSource(Connection connection);

} // namespace decant
