// SPDX-License-Identifier: MIT
#pragma once

#include "ui/EditorPage.h"
#include "ui/runs/RecentRuns.h"
#include "ui/runs/RunBanner.h"
#include "ui/tables/ReferenceOffer.h"
#include "ui/tables/TableDraft.h"

#include "ui/tables/VerifyPanel.h"

namespace decant::ui {

class TablesPage : public EditorPage {
public:
    explicit TablesPage(Session& session);

    void refresh() override;

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return m_draft.table() != m_loaded.table; }
    bool isCurrent() const override;
    Action saving() const override;
    bool maySave() override;
    void saved() override;
    void updateButtons() override;

private:
    QWidget* editor();

    void showRuns();

    TableDraft m_draft;
    Extraction m_loaded;
    std::optional<RunOptions> m_runAfterSaving;
    RecentRuns* m_recent;
    QLineEdit* m_name = lineEdit("tableName");
    QLabel* m_origin = mutedLabel();
    VerifyPanel* m_verify;
    RunBanner* m_runBanner;
    ReferenceOffer* m_references;
    QPushButton* m_run = button(tr("Run now"), "tableRun", "run");
    QPushButton* m_showRows = button(tr("Show rows"), "tableShowRows");
};

} // namespace decant::ui
