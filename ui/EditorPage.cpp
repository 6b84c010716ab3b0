// SPDX-License-Identifier: MIT
#include "ui/EditorPage.h"

namespace decant::ui {

EditorPage::EditorPage(Session& session, const QString& id, const QString& searchPrompt)
    : Page(session),
      m_picker(new Picker(id + "List", searchPrompt)),
      m_banner(new Banner(id + "Banner")),
      m_save(primaryButton(tr("Save"), id + "Save")),
      m_revert(button(tr("Revert"), id + "Revert")),
      m_delete(button(tr("Delete"), id + "Delete", "remove"))
{
}

void EditorPage::setUp(const Setup& setup)
{
    m_editor = setup.editor;
    QVBoxLayout* left = column({Grow{m_picker}});
    if (setup.belowList)
        left->addWidget(setup.belowList);
    QWidget* right =
        panel(column({Grow{m_editor}, m_banner, row({m_delete, Stretch(), setup.ownButtons, m_revert, m_save})}));
    m_body = new EmptyState(splitter(Qt::Horizontal, panel(left), 21, right, 79), setup.invitation);
    arrange(setup.title, {setup.newButton}, m_body);

    connect(m_picker, &Picker::picked, this, [this](Id id) {
        if (mayLeave())
            display(id);
        m_picker->setChosen(m_shownId);
    });
    connect(m_save, &QPushButton::clicked, this, &EditorPage::save);
    connect(m_revert, &QPushButton::clicked, this, [this] { display(m_shownId == newItem ? 0 : m_shownId); });
    connect(m_delete, &QPushButton::clicked, this, [this, remove = setup.remove] {
        const auto action = [remove, workspace = workspace(), id = m_shownId](Approval approval,
                                                                              const Cancel& cancel) -> Result<Id> {
            TRY(remove(workspace, id, approval, cancel));
            return 0;
        };
        perform(action, tr("Delete"), {}, Approval::Ask);
    });
    connect(&m_task, &Task::busyChanged, this, [this] { updateButtons(); });
}

void EditorPage::open(Id id)
{
    display(id == 0 && m_shownId != newItem ? m_shownId : id);
}

void EditorPage::display(Id id)
{
    m_task.abandon();
    m_banner->hide();
    m_picker->setEntries(entries());
    if (id != newItem && !m_picker->has(id))
        id = m_picker->entries().empty() ? 0 : m_picker->entries().front().id;
    m_shownId = id;
    m_picker->setChosen(id);
    m_body->setEmpty(id == 0);
    if (const Result<> loaded = id == 0 ? Result<>() : load(id); !loaded)
        m_banner->sayError(loaded.error());
    updateButtons();
}

void EditorPage::refresh()
{
    m_picker->setEntries(entries());
    const bool isStale = m_shownId == 0 || (m_shownId != newItem && !isDirty() && !isCurrent());
    if (isStale && !m_task.isBusy())
        display(m_shownId);
    updateButtons();
}

void EditorPage::updateButtons()
{
    const bool isIdle = !m_task.isBusy();
    const bool canSave = m_shownId != 0 && (isDirty() || m_shownId == newItem);
    m_editor->setEnabled(isIdle);
    m_save->setEnabled(isIdle && canSave);
    m_revert->setEnabled(isIdle && canSave);
    m_revert->setText(m_shownId == newItem ? tr("Cancel") : tr("Revert"));
    m_delete->setEnabled(isIdle && m_shownId > 0);
}

bool EditorPage::mayLeave()
{
    return m_shownId == 0 || !isDirty() || confirm(this, tr("Your changes are not saved."), tr("Discard changes"));
}

void EditorPage::save()
{
    // A cell that is being edited hands in its text when it loses the focus.
    if (const QWidget* focus = focusWidget(); focus && focus->parentWidget())
        if (auto* grid = qobject_cast<QAbstractItemView*>(focus->parentWidget()->parentWidget()))
            grid->setFocus();
    if (m_save->isEnabled() && maySave())
        perform(saving(), tr("Save"), tr("Saved."), Approval::Ask);
}

void EditorPage::perform(const Action& action, const QString& goAhead, const QString& success, Approval approval)
{
    m_banner->sayBusy(tr("Working"), [this] { m_task.cancel(); });
    m_task.start([action, approval](const Cancel& cancel) { return action(approval, cancel); },
                 [=, this](const Result<Id>& done) {
                     m_banner->hide();
                     if (done) {
                         display(*done);
                         m_banner->say(Tone::Good, success);
                         if (!success.isEmpty())
                             saved();
                         session().poll();
                     } else if (done.error().kind != Error::Kind::NeedsApproval) {
                         m_banner->sayError(done.error());
                     } else if (confirm(this, done.error().message, goAhead)) {
                         perform(action, goAhead, success, Approval::Given);
                     }
                 });
}

} // namespace decant::ui
