// SPDX-License-Identifier: MIT
#pragma once

#include "sample/rfc/Backend.h"

namespace sample {

/// A few rows for an entity that is described in one line: `*Key:id10 Name:text40 Type:code4=A/B`.
/// `*` marks the key, whose fields come first. After the kind come its length, its values, and `>` with its check table
/// or with the field of its currency. The kinds are id, item, language and any with one value for keys, and also ref,
/// text, code, number, date, change, time, stamp, digits, amount, quantity and flag.
Dataset sketchedSet(const std::string& name, const std::string& fields);
rfc::Table sketchedTable(const std::string& name, const std::string& label, const std::string& fields);

/// The set as an SAP table, with its names in upper case.
rfc::Table asTable(const Dataset& set, const std::string& name);

} // namespace sample
