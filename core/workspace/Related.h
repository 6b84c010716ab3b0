// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"

/// What a ServiceNow table leads to: the fields and tables behind its references, and its journals.
namespace decant {

/// The dot-walked fields one step behind a reference.
Result<std::vector<Field>> fieldsBehind(const Workspace& workspace, const Model& model, const QString& reference,
                                        const Cancel& cancel);

/// The model with a field for each of these names that is a dot-walk. It is not saved.
Result<Model> withDotWalks(const Workspace& workspace, Model model, const QStringList& names, const Cancel& cancel);

/// The entities that the table's columns refer to, and that no table of its system holds.
Result<QStringList> missingReferences(const Workspace& workspace, const Extraction& extraction);

/// Adds those with their id and display value, to be reloaded weekly.
Result<Added> addReferencedTables(const Workspace& workspace, Id tableId, const Cancel& cancel);

/// Adds `<table>_<field>` with the entries of a journal field.
Result<Added> addJournalTable(const Workspace& workspace, const Extraction& owner, const QString& field,
                              const Cancel& cancel);

} // namespace decant
