// SPDX-License-Identifier: MIT
#include "ui/systems/SystemsPage.h"

#include "core/workspace/Removal.h"
#include "core/workspace/Systems.h"

namespace decant::ui {

SystemsPage::SystemsPage(Session& session) : EditorPage(session, "system", tr("Search systems"))
{
    setUp({.title = tr("Systems"),
           .newButton = leadingTo(button(tr("New system"), "systemNew", "add"), Screen::Systems, newItem),
           .editor = m_form,
           .ownButtons = row({m_extract, m_test}),
           .invitation = {"systems",
                          tr("No systems yet"),
                          tr("A system is a source to read from: SAP's tables and BAPIs, any OData service, or a "
                             "ServiceNow instance."),
                          {leadingTo(primaryButton(tr("Connect a system"), "systemFirst"), Screen::Systems, newItem)}},
           .remove = removeSystem});
    connect(m_form, &SystemForm::edited, this, [this] {
        banner().hide();
        updateButtons();
    });
    connect(m_test, &QPushButton::clicked, this, &SystemsPage::test);
    connect(m_extract, &QPushButton::clicked, this,
            [this] { emit this->session().navigate(Screen::Guide, shownId()); });
}

std::vector<Picker::Entry> SystemsPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& system : orReport(workspace().list<System>()))
        entries.push_back({system.id, {.text = system.name, .iconName = "systems"}});
    return entries;
}

Result<> SystemsPage::load(Id id)
{
    TRY_SET(m_loaded, id == newItem ? System{.logon = {.method = Logon::Method::Basic}} : workspace().get<System>(id));
    m_form->setSystem(m_loaded);
    if (m_loaded.isSample)
        banner().say(Tone::Muted, tr("Decant serves this sample system itself, whenever it is read."));
    if (id == newItem)
        m_form->findChild<QLineEdit*>("systemName")->setFocus();
    return {};
}

bool SystemsPage::isDirty() const
{
    const Secrets typed = m_form->typedSecrets();
    return m_form->system() != m_loaded || typed.logon || typed.proxy || typed.grant;
}

bool SystemsPage::isCurrent() const
{
    return workspace().get<System>(m_loaded.id) == m_loaded;
}

EditorPage::Action SystemsPage::saving() const
{
    return [workspace = workspace(), system = m_form->system(),
            typed = m_form->typedSecrets()](Approval approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const System saved, saveSystem(workspace, system, typed, approval, cancel));
        return saved.id;
    };
}

void SystemsPage::updateButtons()
{
    EditorPage::updateButtons();
    m_test->setEnabled(!task().isBusy());
    m_extract->setEnabled(shownId() > 0 && !isDirty());
}

void SystemsPage::test()
{
    banner().sayBusy(tr("Connecting"), [this] { task().cancel(); });
    task().start([workspace = workspace(), system = m_form->system(), typed = m_form->typedSecrets()](
                     const Cancel& cancel) { return testSystem(workspace, system, typed, cancel); },
                 [this](const Result<QString>& found) {
                     if (found)
                         banner().say(Tone::Good, *found);
                     else
                         banner().sayError(found.error());
                 });
}

} // namespace decant::ui
