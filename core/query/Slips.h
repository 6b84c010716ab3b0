// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Encoded.h"
#include "core/query/Verbs.h"

// Mistakes in a value that a ServiceNow instance answers with every row or with none, and never with an error.
namespace decant {

/// The term's value, or each of them in a range, a period or a list.
QStringList partsOf(const Term& term, const Verb& verb);

/// ServiceNow writes a test for an empty value as `=` or as `=NULL`.
bool meansEmpty(const QString& value);

/// Refuses a script that is cut off, or that misspells a date function.
Result<> checkScripts(const Term& term, const Verb& verb, const Calendar& calendar);

/// For a term that is passed on as written.
Result<> checkPartsAreThere(const Term& term, const Verb& verb);

/// Refuses a choice's label and a referenced row's name, since rows hold the value and the id.
Result<> checkNotShownText(const Term& term, const Verb& verb, const Field& field);

} // namespace decant
