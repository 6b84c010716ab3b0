// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/ScriptEdit.h"

namespace decant::ui {

/// Edits a draft's event scripts, and those of its columns with more room than their form has.
class ScriptsPanel : public QWidget {
public:
    ScriptsPanel(TableDraft& draft, const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Entry {
        QString name;
        QString hint;
        QString example;
        std::optional<size_t> column;
        QString code;
    };

    static QString tr(const char* text) { return decant::tr(text); }
    void list();
    void showChosen();
    void store();

    TableDraft& m_draft;
    ListModel<Entry> m_entries;
    Grid* m_list;
    QLabel* m_hint = mutedLabel();
    ScriptEdit* m_edit;
    bool m_isBusy = false;
};

} // namespace decant::ui
