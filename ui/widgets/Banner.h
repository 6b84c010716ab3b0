// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"
#include "ui/widgets/Parts.h"

#include <QProgressBar>

namespace decant::ui {

/// An inline message with an icon and at most one action. Hidden while it has nothing to say.
class Banner : public QWidget {
public:
    explicit Banner(const QString& id);

    void say(Tone tone, const QString& text);
    /// Says nothing about work that the user cancelled.
    void sayError(const Error& error);
    /// With a progress bar, which has no end when there is no fraction.
    void sayBusy(const QString& text, std::function<void()> cancel, std::optional<double> fraction = {});
    /// Adds a button to what was just said.
    void offer(const QString& text, std::function<void()> action);

    QString text() const { return isHidden() ? QString() : m_text->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void present(Tone tone, const QString& text, bool busy);

    Tone m_tone = Tone::Muted;
    QLabel* m_text = label();
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_button;
    std::function<void()> m_action;
};

} // namespace decant::ui
