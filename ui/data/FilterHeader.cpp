// SPDX-License-Identifier: MIT
#include "ui/data/FilterHeader.h"

#include "core/query/ColumnFilter.h"
#include "ui/widgets/Parts.h"

#include <QKeyEvent>
#include <QMenu>

namespace decant::ui {

FilterHeader::FilterHeader()
    : QHeaderView(Qt::Horizontal),
      m_captionHeight(fontMetrics().height() + 13),
      m_forms(new QAction(icon("filter", Tone::Muted), tr("Ways to filter"), this))
{
    setFixedHeight(m_captionHeight + fontMetrics().height() + 9);
    setSectionsClickable(true);
    setSortIndicatorClearable(true);
    m_forms->setObjectName("dataFilterForms");
    m_typing.setSingleShot(true);
    m_typing.setInterval(std::chrono::milliseconds(200));
    connect(&m_typing, &QTimer::timeout, this, &FilterHeader::handIn);
    connect(m_forms, &QAction::triggered, this, &FilterHeader::offerForms);
    connect(this, &QHeaderView::sectionResized, this, &FilterHeader::placeBoxes);
}

void FilterHeader::setFields(const decant::Shape& shape)
{
    qDeleteAll(std::exchange(m_boxes, {}));
    m_edited = -1;
    m_fields.clear();
    for (const Column& column : shape.columns)
        m_fields.push_back(*findNamed(shape.entity.fields, column.name));
}

void FilterHeader::setTexts(const QHash<QString, QString>& texts)
{
    m_texts = texts;
    m_edited = -1;
    for (const auto& [section, box] : m_boxes.asKeyValueRange())
        box->setText(texts.value(m_fields[section].name));
}

QLineEdit* FilterHeader::boxOf(int section)
{
    if (m_boxes.contains(section))
        return m_boxes[section];
    const QString name = m_fields[section].name;
    QLineEdit* box = m_boxes[section] = new QLineEdit(m_texts.value(name), this);
    box->setObjectName("dataFilter" + name);
    box->setAccessibleName(tr("Filter by %1").arg(name));
    box->setPlaceholderText(tr("Filter"));
    box->installEventFilter(this);
    connect(box, &QLineEdit::textEdited, this, [this, section] {
        if (m_edited != section)
            handIn();
        m_edited = section;
        m_typing.start();
    });
    connect(box, &QLineEdit::returnPressed, this, &FilterHeader::handIn);
    return box;
}

void FilterHeader::handIn()
{
    if (const int section = std::exchange(m_edited, -1); section >= 0)
        emit typed(m_fields[section].name, m_boxes[section]->text());
}

void FilterHeader::placeBoxes()
{
    if (!updatesEnabled())
        return;
    for (int section = 0; section < std::min<qsizetype>(count(), std::ssize(m_fields)); ++section) {
        const QRect place(sectionViewportPosition(section), m_captionHeight, sectionSize(section),
                          height() - m_captionHeight);
        if (m_boxes.contains(section) || place.intersects(rect())) {
            boxOf(section)->setGeometry(place);
            boxOf(section)->setVisible(!isSectionHidden(section));
        }
    }
}

int FilterHeader::offsetThatShows(int section) const
{
    const int left = sectionPosition(section);
    return std::min(left, std::max(offset(), left + sectionSize(section) - width()));
}

void FilterHeader::updateGeometries()
{
    QHeaderView::updateGeometries();
    placeBoxes();
}

void FilterHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    QHeaderView::paintSection(painter, {rect.topLeft(), QSize(rect.width(), m_captionHeight)}, section);
}

bool FilterHeader::eventFilter(QObject* watched, QEvent* event)
{
    auto* box = qobject_cast<QLineEdit*>(watched);
    if (box && event->type() == QEvent::FocusIn) {
        for (QLineEdit* each : m_boxes)
            each->removeAction(m_forms);
        box->addAction(m_forms, QLineEdit::TrailingPosition);
    }
    const int key = box && event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
        return focusNeighbour(m_boxes.key(box), key == Qt::Key_Tab ? 1 : -1);
    if (key == Qt::Key_Down)
        offerForms();
    return key == Qt::Key_Down || QHeaderView::eventFilter(watched, event);
}

/// Past the last box comes the grid.
bool FilterHeader::focusNeighbour(int section, int step)
{
    for (section += step; section >= 0 && section < count() && isSectionHidden(section);)
        section += step;
    if (section < 0 || section >= count()) {
        parentWidget()->setFocus();
        return true;
    }
    emit wantsInView(section);
    boxOf(section)->setFocus(Qt::TabFocusReason);
    return true;
}

void FilterHeader::offerForms()
{
    auto* box = qobject_cast<QLineEdit*>(m_forms->associatedObjects().value(0));
    auto* menu = new QMenu(box);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const FilterForm& form : filterForms(m_fields[m_boxes.key(box)])) {
        menu->addAction(form.caption + u'\t' + form.pattern, box, [box, pattern = form.pattern] {
            box->selectAll();
            box->insert(QString(pattern).remove(u'…'));
            if (pattern.contains(u'…'))
                box->setCursorPosition(static_cast<int>(pattern.indexOf(u'…')));
        });
    }
    menu->popup(box->mapToGlobal(box->rect().bottomLeft()));
}

} // namespace decant::ui
