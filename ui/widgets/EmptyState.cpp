// SPDX-License-Identifier: MIT
#include "ui/widgets/EmptyState.h"

#include <QPainter>

namespace decant::ui {
namespace {

/// Unlike a label with a pixmap, it follows the theme.
class Picture : public QWidget {
public:
    explicit Picture(QIcon picture) : m_picture(std::move(picture)) { setFixedSize(charWidths(8), charWidths(8)); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        m_picture.paint(&painter, rect());
    }

private:
    QIcon m_picture;
};

} // namespace

EmptyState::EmptyState(QWidget* content, const Invitation& invitation)
{
    QLabel* text = mutedLabel(invitation.text);
    text->setAlignment(Qt::AlignCenter);
    text->setFixedWidth(charWidths(58));
    QHBoxLayout* buttons = row({Stretch(), Stretch()});
    for (QPushButton* each : invitation.buttons)
        buttons->insertWidget(buttons->count() - 1, each);
    const auto centred = [](QWidget* widget) { return row({Stretch(), widget, Stretch()}); };
    QVBoxLayout* layout = column({Stretch(), centred(new Picture(icon(invitation.iconName, Tone::Muted))),
                                  centred(heading(invitation.title, 1.4)), centred(text), buttons, Stretch()});
    layout->setSpacing(14);
    addWidget(content);
    addWidget(panel(layout));
}

} // namespace decant::ui
