// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Command.h"

namespace decant::cli {

using TableEdit = std::function<Result<>(Table&, const Entity&)>;

/// The model, with the dot-walks that the call names.
Result<Model> modelFor(const Call& call, const Result<Model>& model);
void noteRelativeDate(const Call& call, const Table& table);
/// Adds --apply and --dry-run.
std::vector<Parameter> withEditOptions(std::vector<Parameter> parameters);
/// Edits the table TABLE, and says what that means for its rows.
Result<> editTable(const Call& call, const TableEdit& edit);

} // namespace decant::cli
