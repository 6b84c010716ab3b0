// SPDX-License-Identifier: MIT
#include "ui/widgets/Banner.h"

#include <QPainter>

namespace decant::ui {
namespace {

constexpr int iconSize = 18;
constexpr int margin = 10;

QString iconFor(Tone tone)
{
    switch (tone) {
    case Tone::Good:
        return u"succeeded"_s;
    case Tone::Warning:
        return u"warning"_s;
    case Tone::Bad:
        return u"failed"_s;
    default:
        return u"info"_s;
    }
}

} // namespace

Banner::Banner(const QString& id) : m_button(button({}, id + "Action"))
{
    setObjectName(id);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setMinimumWidth(1);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(charWidths(20));
    setLayout(row({Grow{m_text}, m_progress, m_button}));
    layout()->setContentsMargins(iconSize + 2 * margin, 7, margin, 7);
    // A copy, since the action may replace itself.
    connect(m_button, &QPushButton::clicked, this, [this] { std::invoke(std::function<void()>(m_action)); });
    hide();
}

void Banner::present(Tone tone, const QString& text, bool busy)
{
    m_tone = tone;
    m_text->setText(text);
    m_progress->setVisible(busy);
    m_button->setVisible(busy);
    setVisible(!text.isEmpty());
    update();
}

void Banner::say(Tone tone, const QString& text)
{
    present(tone, text, false);
}

void Banner::sayError(const Error& error)
{
    say(Tone::Bad, error.kind == Error::Kind::Cancelled ? QString() : error.text());
}

void Banner::sayBusy(const QString& text, std::function<void()> cancel, std::optional<double> fraction)
{
    constexpr int steps = 1000;
    m_progress->setMaximum(fraction ? steps : 0);
    m_progress->setValue(qRound(fraction.value_or(0) * steps));
    present(Tone::Muted, text, true);
    offer(decant::tr("Cancel"), std::move(cancel));
}

void Banner::offer(const QString& text, std::function<void()> action)
{
    m_action = std::move(action);
    m_button->setText(text);
    m_button->setVisible(static_cast<bool>(m_action));
}

void Banner::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor color = colorOf(m_tone);
    color.setAlpha(90);
    painter.setPen(color);
    color.setAlpha(20);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    icon(iconFor(m_tone), m_tone).paint(&painter, margin, (height() - iconSize) / 2, iconSize, iconSize);
}

} // namespace decant::ui
