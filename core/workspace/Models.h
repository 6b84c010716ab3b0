// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"

namespace decant {

/// A model that is not saved yet, named after its entity.
Result<Model> draftModel(const Workspace& workspace, Id systemId, const Entity& entity);

/// One that has tables keeps its entity, and every field that they use.
Result<Model> saveModel(const Workspace& workspace, Model model);

/// The saved model that reads the entity, or else a new one, saved.
Result<Model> modelOver(const Workspace& workspace, Id systemId, const Entity& entity);
/// Describes the entity anew and saves that. Says which fields came, went or changed.
Result<QString> refreshModel(const Workspace& workspace, Id modelId, const Cancel& cancel);

} // namespace decant
