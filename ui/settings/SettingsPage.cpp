// SPDX-License-Identifier: MIT
#include "ui/settings/SettingsPage.h"

#include "core/workspace/Settings.h"
#include "core/workspace/Status.h"

namespace decant::ui {

SettingsForm::SettingsForm(Settings& settings, QWidget* agent, QPushButton* testWebhook)
{
    addSection(tr("Agent"));
    addRow(tr("User service"), agent);
    addSection(tr("Alerts"));
    addRow(tr("Desktop"), flag("settingsNotify", settings.notifiesDesktop,
                               tr("Notify me when a job fails or recovers, or a table is stale")));
    addRow(tr("Webhook"), panel(row({Grow{text("settingsWebhook", settings.webhookUrl,
                                               tr("https://…, or env:NAME for an address that is secret"))},
                                     testWebhook})));
    addRow(tr("Ping"), text("settingsPing", settings.pingUrl,
                            tr("Called every 5 minutes, so that a monitor notices a dead agent")));
    addRow(tr("Stale after"), hinted(number("settingsStale", settings.staleIntervals, 1, Settings::mostStaleIntervals),
                                     tr("Intervals of a table's schedule without a success.")));
    addSection(tr("Workspace"));
    QSpinBox* days = number("settingsRunDays", settings.runDays, 0, Settings::mostRunDays, tr(" days"));
    days->setSpecialValueText(tr("Ever"));
    addRow(tr("Keep runs for"), hinted(days, tr("The audit log is kept for ever.")));
    addRow(tr("Week starts on"), weekday("settingsWeek", settings.firstDay));
}

SettingsPage::SettingsPage(Session& session) : Page(session)
{
    QPushButton* test = button(tr("Test"), "settingsTestWebhook");
    m_form = new SettingsForm(m_settings, panel(row({Grow{m_agentState}, m_agent})), test);
    arrange(tr("Settings"), {}, panel(column({Grow{m_form}, m_banner, row({Stretch(), m_save})})));
    connect(m_form, &Form::edited, this, [this] { m_save->setEnabled(m_settings != m_loaded); });
    connect(m_save, &QPushButton::clicked, this, &SettingsPage::save);
    connect(m_agent, &QPushButton::clicked, this, &SettingsPage::toggleAgent);
    connect(test, &QPushButton::clicked, this, &SettingsPage::testWebhook);
}

void SettingsPage::open(Id)
{
    m_settings = m_loaded = orReport(settingsOf(workspace()));
    m_form->reload();
    m_banner->hide();
    refresh();
}

void SettingsPage::refresh()
{
    const bool isInstalled = isAgentInstalled(workspace());
    m_agent->setText(isInstalled ? tr("Remove the agent") : tr("Install the agent"));
    m_agentState->setText(isInstalled ? tr("Installed. It runs the schedules while this window is closed.")
                                      : tr("Not installed. Schedules run only while Decant is open."));
}

bool SettingsPage::mayLeave()
{
    return m_settings == m_loaded || confirm(this, tr("Your changes are not saved."), tr("Discard changes"));
}

void SettingsPage::save()
{
    if (const Result<> saved = saveSettings(workspace(), m_settings); !saved) {
        m_banner->sayError(saved.error());
        return;
    }
    open(0);
    m_banner->say(Tone::Good, tr("Saved."));
}

void SettingsPage::toggleAgent()
{
    const bool installs = !isAgentInstalled(workspace());
    m_banner->sayBusy(tr("Working"), {});
    m_task.start(
        [workspace = workspace(), installs](const Cancel&) -> Result<QStringList> {
            if (installs)
                return installAgent(workspace);
            TRY(uninstallAgent(workspace));
            return QStringList();
        },
        [this, installs](const Result<QStringList>& warnings) {
            refresh();
            if (warnings)
                m_banner->say(
                    warnings->isEmpty() ? Tone::Good : Tone::Warning,
                    (QStringList{installs ? agentInstalledText() : tr("The agent is stopped and removed.")} + *warnings)
                        .join(u'\n'));
            else
                m_banner->sayError(warnings.error());
        });
}

void SettingsPage::testWebhook()
{
    m_banner->sayBusy(tr("Sending a test"), [this] { m_task.cancel(); });
    m_task.start([workspace = workspace(), url = m_settings.webhookUrl](
                     const Cancel& cancel) { return decant::testWebhook(workspace, url, cancel); },
                 [this](const Result<>& sent) {
                     if (sent)
                         m_banner->say(Tone::Good, tr("The webhook took the test."));
                     else
                         m_banner->sayError(sent.error());
                 });
}

} // namespace decant::ui
