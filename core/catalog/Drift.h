// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

/// How definitions follow a source whose fields change.
namespace decant {

/// The entity as it is described now, with what a description does not bring: the dot-walked fields known before, and
/// the fields that the source has dropped, marked as lost.
Entity followed(const Entity& before, Entity now);

/// What has happened to an entity's fields since a table last followed them.
struct FieldChanges {
    QStringList added;
    QStringList lost;    ///< Only fields that the table reads.
    QStringList retyped; ///< Likewise.

    bool isEmpty() const { return added.isEmpty() && lost.isEmpty() && retyped.isEmpty(); }
    QString text() const;
};

FieldChanges fieldChanges(const Table& table, const Entity& entity);

/// Takes the entity's fields as they are now. New ones get columns where the table wants that, and a column whose type
/// was its field's follows that type. Gives the fields that got columns.
Result<QStringList> followFields(Table& table, const Entity& entity);

} // namespace decant
