// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Recipe.h"
#include "core/workspace/Workspace.h"

// Joins, and calls of BAPIs. An edit gives a locator, which describeEntity checks.
namespace decant {

/// The entities that navigation properties, references or check tables connect with this one.
Result<QStringList> proposeJoins(const Workspace& workspace, Id systemId, const QString& locator, const Cancel& cancel);
/// With the fields, the kind and the language that suit it, and an alias that is free. The target may also be
/// a model over a BAPI, whose inputs it then takes.
Result<Join> suggestJoin(const Workspace& workspace, Id systemId, const QString& locator, const QString& target,
                         const Cancel& cancel);

/// In place of the one with the alias `replaced`, or else as the last.
QString withJoin(const QString& locator, const Join& join, const QString& replaced);
Result<QString> withoutJoin(const QString& locator, const QString& alias);

/// Of the entity, or of the first of joined ones.
std::optional<BapiCall> leadingCall(const QString& locator);
QString withCall(const QString& locator, const BapiCall& call);

/// Like `EBELN, LIFNR=VENDOR`: the known field, and the joined entity's where its name differs.
QString pairsOf(const Join& join);
void setPairs(Join& join, const QString& pairs);

/// Has the model read what the locator names.
Result<Model> redefineModel(const Workspace& workspace, Id modelId, const QString& locator, const Cancel& cancel);

/// Lets Decant call the function, once the user has confirmed that it only reads, or takes that back.
Result<> allowFunction(const Workspace& workspace, Id systemId, const QString& function, bool isAllowed,
                       Approval approval);

} // namespace decant
