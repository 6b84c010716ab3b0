// SPDX-License-Identifier: MIT
#include "ui/widgets/Form.h"

#include "core/base/Zones.h"

#include <QCompleter>

#include <QAction>
#include <QCheckBox>
#include <QScopedValueRollback>

namespace decant::ui {

Form::Form(int captionWidth) : m_captionWidth(captionWidth)
{
    m_form->setContentsMargins(0, 0, 8, 0);
    m_form->setHorizontalSpacing(captionWidth);
    m_form->setVerticalSpacing(7);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    QWidget* content = panel(m_form);
    content->setMaximumWidth(charWidths(92));
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
}

void Form::addSection(const QString& title)
{
    QLabel* caption = heading(title, 1.1);
    caption->setContentsMargins(0, m_form->rowCount() == 0 ? 4 : 12, 0, 2);
    m_form->addRow(caption);
}

void Form::addRow(const QString& caption, QWidget* field, const Condition& isShown)
{
    QLabel* name = buddyLabel(caption, field);
    name->setMinimumWidth(charWidths(m_captionWidth));
    m_form->addRow(name, field);
    for (QWidget* each : field->findChildren<QWidget*>() + QWidgetList{field}) {
        if (each->inherits("QComboBox") || each->inherits("QAbstractSpinBox")) {
            each->setFocusPolicy(Qt::StrongFocus);
            each->installEventFilter(this);
        }
    }
    if (isShown)
        m_conditionalRows.emplace_back(field, isShown);
}

bool Form::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Wheel || watched == widget() || static_cast<QWidget*>(watched)->hasFocus() ||
        watched->inherits("QScrollBar"))
        return QScrollArea::eventFilter(watched, event);
    event->ignore();
    return true;
}

void Form::addWideRow(QWidget* field, const Condition& isShown)
{
    m_form->addRow(field);
    m_conditionalRows.emplace_back(field, isShown);
}

/// Only once it is typed in, since listing the zones takes a moment.
void Form::completeZones(QLineEdit* field)
{
    connect(
        field, &QLineEdit::textEdited, field,
        [field] {
            auto* completer = new QCompleter(zoneNames(), field);
            completer->setCaseSensitivity(Qt::CaseInsensitive);
            completer->setFilterMode(Qt::MatchContains);
            field->setCompleter(completer);
        },
        Qt::SingleShotConnection);
}

QWidget* Form::hinted(QWidget* field, const QString& hint)
{
    QLabel* words = mutedLabel(hint);
    words->setWordWrap(false);
    words->setMinimumWidth(1);
    QWidget* both = panel(row({field, Grow{words}}));
    both->setFocusProxy(field);
    field->setAccessibleDescription(hint);
    return both;
}

QLabel* Form::captionOf(QWidget* field) const
{
    return static_cast<QLabel*>(m_form->labelForField(field));
}

QLineEdit* Form::text(const QString& id, QString& member, const QString& placeholder)
{
    QLineEdit* edit = lineEdit(id, placeholder);
    connect(edit, &QLineEdit::textChanged, this, [this, &member](const QString& typed) { set(member, typed); });
    onLoad([edit, &member] { edit->setText(member); });
    return edit;
}

QLineEdit* Form::file(const QString& id, QString& member, const QString& placeholder, QFileDialog::FileMode mode)
{
    QLineEdit* edit = text(id, member, placeholder);
    const bool isFolder = mode == QFileDialog::Directory;
    const QString title = isFolder ? tr("Choose a folder") : tr("Choose a file");
    QAction* browse = edit->addAction(icon("folder"), QLineEdit::TrailingPosition);
    browse->setText(title);
    connect(browse, &QAction::triggered, this, [=, this] {
        const QString path = isFolder ? QFileDialog::getExistingDirectory(this, title, edit->text())
                                      : QFileDialog::getOpenFileName(this, title, edit->text());
        if (!path.isEmpty())
            edit->setText(path);
    });
    return edit;
}

QWidget* Form::flag(const QString& id, bool& member, const QString& caption)
{
    auto* box = new QCheckBox(caption);
    box->setObjectName(id);
    connect(box, &QCheckBox::toggled, this, [this, &member](bool on) { set(member, on); });
    onLoad([box, &member] { box->setChecked(member); });
    return box;
}

QSpinBox* Form::number(const QString& id, int& member, int lowest, int highest, const QString& suffix)
{
    auto* spin = new QSpinBox;
    spin->setObjectName(id);
    spin->setRange(lowest, highest);
    spin->setSuffix(suffix);
    spin->setFixedWidth(charWidths(13));
    connect(spin, &QSpinBox::valueChanged, this, [this, &member](int value) { set(member, value); });
    onLoad([spin, &member] { spin->setValue(member); });
    return spin;
}

QComboBox* Form::weekday(const QString& id, int& member)
{
    QComboBox* combo = comboBox(id, {});
    for (int day = Qt::Monday; day <= Qt::Sunday; ++day)
        combo->addItem(QLocale().dayName(day));
    connect(combo, &QComboBox::currentIndexChanged, this, [this, &member](int index) { set(member, index + 1); });
    onLoad([combo, &member] { combo->setCurrentIndex(member - 1); });
    return combo;
}

void Form::reload()
{
    {
        const QScopedValueRollback loading(m_isLoading, true);
        for (const auto& load : m_loaders)
            load();
    }
    changed();
}

void Form::changed()
{
    if (m_isLoading)
        return;
    for (const auto& [field, isShown] : m_conditionalRows)
        m_form->setRowVisible(field, isShown());
    adapt();
    emit edited();
}

} // namespace decant::ui
