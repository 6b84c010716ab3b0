// SPDX-License-Identifier: MIT
#include "ui/maps/RulesForm.h"

namespace decant::ui {

RulesForm::RulesForm(TableDraft& draft, const QString& id)
{
    using decant::tr;
    addRow(tr("Empty values"), hinted(flag(id + "CopyEmpty", m_rules.copiesEmpty, tr("Copy empty fields")),
                                      tr("Otherwise the stored value stays.")));
    addRow(tr("Empty keys"), choice(id + "EmptyKeys", m_rules.emptyKeys,
                                    {tr("Match each other, as any key"), tr("Never match: each is a row of its own"),
                                     tr("Reject the row")}));
    addRow(tr("Reject limit"), hinted(number(id + "RejectLimit", m_limits.rejectPercent, 0, 100, tr("%")),
                                      tr("A run fails when more of the table's rows are rejected.")));
    addRow(tr("Script time limit"),
           hinted(number(id + "ScriptSeconds", m_limits.scriptSeconds, 1, MapLimits::mostScriptSeconds, tr(" s")),
                  tr("For one call. A run fails at once past it.")));

    const auto differs = [this, &draft] { return m_rules != draft.table().rules || m_limits != draft.table().limits; };
    const auto load = [this, &draft] {
        m_rules = draft.table().rules;
        m_limits = draft.table().limits;
        reload();
    };
    connect(&draft, &TableDraft::loaded, this, load);
    connect(&draft, &TableDraft::changed, this, [=] {
        if (differs())
            load();
    });
    connect(this, &Form::edited, this, [this, differs, &draft] {
        if (!differs())
            return;
        draft.change([this](Table& table, const Entity&) {
            table.rules = m_rules;
            table.limits = m_limits;
            return Result<>();
        });
    });
}

} // namespace decant::ui
