// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/RowBatch.h"

class QJSValue;

/// How values cross into a script and back.
namespace decant {

/// A number that a double cannot hold exactly stays text, so that passing through does not damage it.
QJSValue toScriptValue(const Cell& cell, FieldType type, Arena& arena);
/// Takes a primitive value, for a column or field of this type.
Cell fromScriptValue(const QJSValue& value, FieldType type, Arena& arena);

} // namespace decant
