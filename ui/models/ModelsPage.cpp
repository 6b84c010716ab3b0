// SPDX-License-Identifier: MIT
#include "ui/models/ModelsPage.h"

#include "core/workspace/Browse.h"
#include "core/workspace/Models.h"
#include "core/workspace/Removal.h"

namespace decant::ui {

ModelsPage::ModelsPage(Session& session)
    : EditorPage(session, "model", tr("Search models")), m_browser(new EntityBrowser(session.workspace(), "model"))
{
    m_name->setFixedWidth(charWidths(32));
    setUp({.title = tr("Models"),
           .newButton = leadingTo(button(tr("New model"), "modelNew", "add"), Screen::Models, newItem),
           .editor = panel(column({row({buddyLabel(tr("Name"), m_name), m_name, Grow{m_origin}}), Grow{m_browser}})),
           .ownButtons = row({m_extract, m_refresh}),
           .invitation = {"models",
                          tr("No models yet"),
                          tr("A model is a named read of one of a system's entities. Several tables can share one."),
                          {leadingTo(primaryButton(tr("New model"), "modelFirst"), Screen::Models, newItem)}},
           .remove = removeModel});
    connect(m_name, &QLineEdit::textChanged, this, [this] { updateButtons(); });
    connect(m_browser, &EntityBrowser::entityChanged, this, &ModelsPage::suggestName);
    connect(m_browser, &EntityBrowser::wantedChanged, this, [this] { updateButtons(); });
    connect(m_refresh, &QPushButton::clicked, this, &ModelsPage::refreshFields);
    connect(m_extract, &QPushButton::clicked, this, [this] { emit this->session().tableWanted(m_loaded); });
}

std::vector<Picker::Entry> ModelsPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& model : orReport(workspace().list<Model>()))
        entries.push_back({model.id, {.text = model.name, .iconName = "models"}});
    return entries;
}

Result<> ModelsPage::load(Id id)
{
    TRY_SET(m_loaded, id == newItem ? Model() : workspace().get<Model>(id));
    m_name->setText(m_loaded.name);
    m_origin->clear();
    if (id == newItem) {
        m_browser->browse(0);
        return {};
    }
    TRY_SET(const System system, workspace().get<System>(m_loaded.systemId));
    m_origin->setText(tr("Reads %1 from %2").arg(m_loaded.entity.name, system.name));
    m_browser->showOnly(system.id, m_loaded.entity);
    return {};
}

Model ModelsPage::edited() const
{
    const Entity& entity = m_browser->entity();
    return {m_loaded.id, m_name->text(), entity.locator.isEmpty() ? 0 : m_browser->systemId(), entity};
}

bool ModelsPage::isCurrent() const
{
    return workspace().get<Model>(m_loaded.id) == m_loaded;
}

EditorPage::Action ModelsPage::saving() const
{
    return [workspace = workspace(), model = edited(),
            wanted = m_browser->wanted()](Approval, const Cancel& cancel) -> Result<Id> {
        Model checked = model;
        TRY_SET(checked.entity, wanted == model.entity.locator
                                    ? model.entity
                                    : describeEntity(workspace, model.systemId, wanted, cancel));
        TRY_SET(const Model saved, saveModel(workspace, checked));
        return saved.id;
    };
}

void ModelsPage::updateButtons()
{
    EditorPage::updateButtons();
    for (QPushButton* each : {m_refresh, m_extract})
        each->setEnabled(shownId() > 0 && !isDirty() && !task().isBusy());
}

void ModelsPage::suggestName()
{
    if (shownId() == newItem && !m_name->isModified())
        m_name->setText(orReport(draftModel(workspace(), m_browser->systemId(), m_browser->entity())).name);
    updateButtons();
}

void ModelsPage::refreshFields()
{
    banner().sayBusy(tr("Reading the metadata"), [this] { task().cancel(); });
    task().start(
        [workspace = workspace(), id = shownId()](const Cancel& cancel) { return refreshModel(workspace, id, cancel); },
        [this](const Result<QString>& changes) {
            if (!changes) {
                banner().sayError(changes.error());
                return;
            }
            display(shownId());
            banner().say(Tone::Good, *changes);
        });
}

} // namespace decant::ui
