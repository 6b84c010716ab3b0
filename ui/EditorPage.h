// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Picker.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// A list of definitions on the left and the chosen one's editor on the right, with saving, reverting and deleting.
class EditorPage : public Page {
public:
    void open(Id id) override;
    void refresh() override;
    bool mayLeave() override;
    void save() override;

protected:
    /// Runs in the background, and gives the id to show afterwards.
    using Action = std::function<Result<Id>(Approval, const Cancel&)>;
    using Remove = Result<> (*)(const Workspace&, Id, Approval, const Cancel&);

    struct Setup {
        QString title;
        QPushButton* newButton;
        QWidget* editor;
        QLayout* ownButtons;
        EmptyState::Invitation invitation;
        Remove remove;
        QWidget* belowList = nullptr;
    };

    /// `id` starts the object names of the list and the buttons.
    EditorPage(Session& session, const QString& id, const QString& searchPrompt);
    void setUp(const Setup& setup);

    virtual std::vector<Picker::Entry> entries() const = 0;
    /// Fills the editor; for newItem with a blank definition.
    virtual Result<> load(Id id) = 0;
    virtual bool isDirty() const = 0;
    /// Whether the stored definition is still the one that was loaded.
    virtual bool isCurrent() const = 0;
    virtual Action saving() const = 0;
    /// Before saving, on the window's thread. False stops it.
    virtual bool maySave() { return true; }
    virtual void saved() {}

    Id shownId() const { return m_shownId; }
    Picker& picker() const { return *m_picker; }
    Banner& banner() const { return *m_banner; }
    Task& task() { return m_task; }
    void display(Id id);
    /// The editor calls this after each change by the user.
    virtual void updateButtons();

private:
    void perform(const Action& action, const QString& goAhead, const QString& success, Approval approval);

    Picker* m_picker;
    Banner* m_banner;
    QPushButton* m_save;
    QPushButton* m_revert;
    QPushButton* m_delete;
    QWidget* m_editor = nullptr;
    EmptyState* m_body = nullptr;
    Task m_task;
    Id m_shownId = 0;
};

} // namespace decant::ui
