// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/servicenow/ReadLoop.h"

// Labels from the rows of sys_choice. Where several rows label one value, the first counts.
namespace decant::servicenow {

/// Puts first those in the user's language, and then those that are still in use.
void rankChoices(std::vector<Record>& rows, const QString& language);

/// `definitions` are the fields' rows of sys_dictionary, which may borrow another field's choices.
void setChoices(Entity& entity, const QHash<QString, Record>& definitions, const std::vector<Record>& rows);

/// State 3 is "Closed Complete" for a task, but "On Hold" for one that is an incident.
/// Each chain is a table that extends the entity, followed by those between the two.
void setClassChoices(Entity& entity, const std::vector<QStringList>& chains, const std::vector<Record>& rows);

} // namespace decant::servicenow
