// SPDX-License-Identifier: MIT
#pragma once

#include "ui/EditorPage.h"
#include "ui/systems/SystemForm.h"

namespace decant::ui {

class SystemsPage : public EditorPage {
public:
    explicit SystemsPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override;
    bool isCurrent() const override;
    Action saving() const override;
    void updateButtons() override;

private:
    void test();

    SystemForm* m_form = new SystemForm;
    QPushButton* m_test = button(tr("Test connection"), "systemTest");
    QPushButton* m_extract = button(tr("Extract from it"), "systemExtract");
    System m_loaded;
};

} // namespace decant::ui
