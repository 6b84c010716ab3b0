// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Form.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

class SettingsForm : public Form {
public:
    SettingsForm(Settings& settings, QWidget* agent, QPushButton* testWebhook);
    using Form::reload;
};

/// The workspace's settings, and its agent.
class SettingsPage : public Page {
public:
    explicit SettingsPage(Session& session);

    void open(Id) override;
    void refresh() override;
    bool mayLeave() override;
    void save() override;

private:
    void toggleAgent();
    void testWebhook();

    Settings m_settings;
    Settings m_loaded;
    QLabel* m_agentState = mutedLabel({}, "settingsAgentState");
    QPushButton* m_agent = button({}, "settingsAgent");
    QPushButton* m_save = primaryButton(tr("Save"), "settingsSave");
    Banner* m_banner = new Banner("settingsBanner");
    SettingsForm* m_form;
    Task m_task;
};

} // namespace decant::ui
