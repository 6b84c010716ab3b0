// SPDX-License-Identifier: MIT
#pragma once

#include "ui/EditorPage.h"
#include "ui/models/EntityBrowser.h"

namespace decant::ui {

class ModelsPage : public EditorPage {
public:
    explicit ModelsPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return edited() != m_loaded || m_browser->wanted() != m_loaded.entity.locator; }
    bool isCurrent() const override;
    Action saving() const override;
    void updateButtons() override;

private:
    Model edited() const;
    void suggestName();
    void refreshFields();

    QLineEdit* m_name = lineEdit("modelName");
    QLabel* m_origin = mutedLabel();
    EntityBrowser* m_browser;
    QPushButton* m_refresh = button(tr("Refresh fields"), "modelRefresh");
    QPushButton* m_extract = button(tr("Make a table"), "modelExtract");
    Model m_loaded;
};

} // namespace decant::ui
