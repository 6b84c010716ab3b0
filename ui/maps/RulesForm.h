// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/Form.h"

namespace decant::ui {

/// Edits the rules of a draft's map that concern whole rows, and its limits.
class RulesForm : public Form {
public:
    RulesForm(TableDraft& draft, const QString& id);

private:
    MapRules m_rules;
    MapLimits m_limits;
};

} // namespace decant::ui
