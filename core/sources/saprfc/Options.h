// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/saprfc/Abap.h"

/// Filters as the OPTIONS of a table read.
namespace decant::saprfc {

/// What users typed, with the leading zeros that its field is stored with.
Query withZeros(Query query, const AbapTable& table);
/// The rows that come are tested again, since SAP has no empty values and heeds letter case.
Pushdown shareFilter(const Query& filter, const AbapTable& table);
/// For what shareFilter said to send.
Query inStoredForm(const Query& sent, const AbapTable& table);

/// A literal cannot go on in the next line.
bool fitsInLine(std::string_view value);
/// Takes values in their stored form.
QStringList optionLines(const Query& stored);

} // namespace decant::saprfc
