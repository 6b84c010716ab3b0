// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Session.h"
#include "ui/widgets/Parts.h"

namespace decant::ui {

/// One screen of the window. Only the one in view is kept up to date.
class Page : public QWidget {
public:
    static constexpr Id newItem = -1;

    explicit Page(Session& session) : m_session(session) {}

    /// The page has come into view. It shows this item, or the same as before for 0.
    virtual void open(Id) { refresh(); }
    /// The workspace has changed.
    virtual void refresh() = 0;
    /// The user asks to see the present state.
    virtual void reload() { refresh(); }
    /// Asks the user when there are unsaved changes.
    virtual bool mayLeave() { return true; }
    virtual void save() {}

protected:
    static QString tr(const char* text) { return decant::tr(text); }

    Session& session() const { return m_session; }
    const Workspace& workspace() const { return m_session.workspace(); }

    /// Puts the title with its buttons over the body.
    void arrange(const QString& title, std::initializer_list<Part> buttons, QWidget* body)
    {
        QLabel* caption = heading(title, 1.5);
        caption->setMinimumHeight(caption->fontMetrics().height() * 3 / 2);
        setLayout(column({row({Grow{caption}, row(buttons)}), Grow{body}}));
        layout()->setContentsMargins(20, 14, 20, 16);
        layout()->setSpacing(12);
    }

    QPushButton* leadingTo(QPushButton* button, Screen screen, Id id = 0)
    {
        connect(button, &QPushButton::clicked, this, [=, this] { emit m_session.navigate(screen, id); });
        return button;
    }

    /// A list that cannot be read is shown as empty, with the error above the screen.
    template <class T>
    T orReport(Result<T> result) const
    {
        if (result)
            return std::move(*result);
        emit m_session.failed(result.error());
        return {};
    }

private:
    Session& m_session;
};

} // namespace decant::ui
