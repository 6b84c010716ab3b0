// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"

namespace decant {

/// A value of a query, in a cell's spelling.
struct Operand {
    std::string text;
    std::optional<std::string> next; ///< For the last second of a period: the first second after it.
};

/// Reads a literal as people type it, or a date function. The error does not yet say where it is.
Result<Operand> readOperand(const QString& text, FieldType type, const Calendar& calendar);

/// For a date, the day that the instant falls on in the calendar's zone.
Operand operandAt(const Instant& instant, FieldType type, const Calendar& calendar);

/// The script of a value like `javascript:gs.now()`.
std::optional<QString> scriptIn(const QString& value);

} // namespace decant
