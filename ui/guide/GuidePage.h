// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/guide/PaceChoice.h"
#include "ui/models/EntityBrowser.h"
#include "ui/schedules/ScheduleForm.h"
#include "ui/tables/TableDraft.h"

#include <QTabWidget>

namespace decant::ui {

/// "New extraction": from an entity to its rows, with the editors' own widgets. Nothing is saved before the last step.
class GuidePage : public Page {
public:
    explicit GuidePage(Session& session);

    /// Begins anew, in this system.
    void open(Id systemId) override;
    /// Begins at the fields of a model that exists.
    void openModel(const Model& model);
    void refresh() override {}
    bool mayLeave() override;

private:
    void draftFrom(const Model& model);
    /// False, with a word on why, while an edit of the joins or inputs is not checked or has a fault.
    bool isEntitySettled();
    /// False when the user would rather keep the draft of another entity.
    bool draftChosen();
    void followPace();
    void finishSeveral();
    void finishLive();
    void finish(bool runNow);
    void updateButtons();

    TableDraft m_draft;
    Table m_untouched;
    bool m_hasDraft = false;
    Schedule m_schedule;
    PaceChoice* m_pace = new PaceChoice;
    ScheduleForm* m_scheduleForm;
    EntityBrowser* m_browser;
    QTabWidget* m_steps = new QTabWidget;
    QLineEdit* m_name = lineEdit("guideName");
    Banner* m_banner = new Banner("guideBanner");
    QPushButton* m_back = button(tr("Back"), "guideBack");
    QPushButton* m_saveOnly = button(tr("Save without running"), "guideSave");
    QPushButton* m_next = button(tr("Next"), "guideNext");
    QPushButton* m_extract = primaryButton({}, "guideExtract");
    Task m_task;
};

} // namespace decant::ui
