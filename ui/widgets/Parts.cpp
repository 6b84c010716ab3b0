// SPDX-License-Identifier: MIT
#include "ui/widgets/Parts.h"

#include <QApplication>
#include <QMessageBox>

namespace decant::ui {
namespace {

template <class Layout>
Layout* filled(std::initializer_list<Part> parts)
{
    auto* layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(8);
    const auto add = [&](const auto& part, int stretch) {
        if (auto* const* widget = std::get_if<QWidget*>(&part))
            layout->addWidget(*widget, stretch);
        else
            layout->addLayout(std::get<QLayout*>(part), stretch);
    };
    for (const Part& part : parts) {
        if (std::holds_alternative<Stretch>(part))
            layout->addStretch(1);
        else if (const auto* growing = std::get_if<Grow>(&part))
            add(growing->part, 1);
        else
            add(part, 0);
    }
    return layout;
}

} // namespace

QHBoxLayout* row(std::initializer_list<Part> parts)
{
    return filled<QHBoxLayout>(parts);
}

QVBoxLayout* column(std::initializer_list<Part> parts)
{
    return filled<QVBoxLayout>(parts);
}

QWidget* panel(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QSplitter* splitter(Qt::Orientation orientation, QWidget* first, int firstShare, QWidget* second, int secondShare)
{
    auto* both = new QSplitter(orientation);
    both->addWidget(first);
    both->addWidget(second);
    both->setChildrenCollapsible(false);
    both->setHandleWidth(14);
    both->setSizes({firstShare * 1000, secondShare * 1000});
    return both;
}

QLabel* label(const QString& text, const QString& id)
{
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setObjectName(id);
    return made;
}

QLabel* mutedLabel(const QString& text, const QString& id)
{
    QLabel* made = label(text, id);
    made->setProperty("muted", true);
    made->setWordWrap(true);
    return made;
}

QLabel* heading(const QString& text, double scale)
{
    QLabel* made = label(text);
    QFont font = made->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(QFont::DemiBold);
    made->setFont(font);
    made->setMinimumWidth(1); // A long name is cut, and does not widen the window.
    return made;
}

QLabel* buddyLabel(const QString& text, QWidget* buddy)
{
    QLabel* made = label(text);
    made->setBuddy(buddy);
    return made;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : u"<p style='white-space:pre-wrap'>%1</p>"_s.arg(text.left(2000).toHtmlEscaped());
}

QPushButton* button(const QString& text, const QString& id, const QString& iconName)
{
    auto* made = new QPushButton(iconName.isEmpty() ? QIcon() : icon(iconName), text);
    made->setObjectName(id);
    return made;
}

QPushButton* primaryButton(const QString& text, const QString& id, const QString& iconName)
{
    QPushButton* made = button(text, id);
    made->setProperty("primary", true);
    if (!iconName.isEmpty())
        made->setIcon(icon(iconName, Tone::OnAccent));
    return made;
}

QPushButton* iconButton(const QString& name, const QString& id, const QString& iconName)
{
    QPushButton* made = button({}, id, iconName);
    made->setAccessibleName(name);
    made->setToolTip(name);
    return made;
}

QLineEdit* lineEdit(const QString& id, const QString& placeholder)
{
    auto* made = new QLineEdit;
    made->setObjectName(id);
    made->setPlaceholderText(placeholder);
    return made;
}

QComboBox* comboBox(const QString& id, const QStringList& captions)
{
    auto* made = new QComboBox;
    made->setObjectName(id);
    made->addItems(captions);
    return made;
}

QLineEdit* searchBox(const QString& id, const QString& placeholder)
{
    QLineEdit* made = lineEdit(id, placeholder);
    made->setAccessibleName(placeholder);
    made->setProperty("search", true);
    made->setClearButtonEnabled(true);
    made->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    return made;
}

int charWidths(int count)
{
    return QFontMetrics(QApplication::font()).horizontalAdvance(u'0') * count;
}

Answer ask(QWidget* parent, const QString& question, const QString& goAhead, const QString& other)
{
    QMessageBox box(QMessageBox::Warning, u"Decant"_s, question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setIconPixmap(icon("warning", Tone::Warning).pixmap(charWidths(4)));
    box.button(QMessageBox::Cancel)->setIcon({});
    QPushButton* accept = box.addButton(goAhead, QMessageBox::AcceptRole);
    accept->setObjectName("goAhead");
    box.setDefaultButton(QMessageBox::Cancel);
    const QPushButton* second = other.isEmpty() ? nullptr : box.addButton(other, QMessageBox::ActionRole);
    box.exec();
    if (second && box.clickedButton() == second)
        return Answer::Other;
    return box.clickedButton() == accept ? Answer::GoAhead : Answer::Cancel;
}

bool confirm(QWidget* parent, const QString& question, const QString& goAhead)
{
    return ask(parent, question, goAhead, {}) == Answer::GoAhead;
}

} // namespace decant::ui
