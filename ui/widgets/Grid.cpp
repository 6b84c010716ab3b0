// SPDX-License-Identifier: MIT
#include "ui/widgets/Grid.h"

#include "ui/widgets/Look.h"
#include "ui/widgets/Parts.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace decant::ui {
namespace {

QRect stripIconRect(const QRect& cell, qsizetype place)
{
    const int side = charWidths(2);
    return {cell.left() + side / 4 + static_cast<int>(place) * side, cell.center().y() - side / 2 + 1, side, side};
}

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const auto strip = index.data(Look::stripRole).value<QList<QIcon>>();
        for (qsizetype i = 0; i < strip.size() && stripIconRect(option.rect, i).right() <= option.rect.right(); ++i)
            strip[i].paint(painter, stripIconRect(option.rect, i));
        const QVariant share = index.data(Look::shareRole);
        if (!share.isValid())
            return;
        QRect bar = option.rect.adjusted(2, 5, -2, -5);
        bar.setWidth(qRound(bar.width() * share.toDouble()));
        QColor color = colorOf(Tone::Accent);
        color.setAlpha(40);
        painter->fillRect(bar, color);
    }
};

} // namespace

Grid::Grid(const QString& id, const QString& accessibleName, QAbstractItemModel* model, Style style)
{
    setObjectName(id);
    setAccessibleName(accessibleName);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    setWordWrap(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setShowGrid(style == Style::Data);
    setAlternatingRowColors(true);
    setSelectionBehavior(style == Style::List ? SelectRows : SelectItems);
    setSelectionMode(style == Style::List ? SingleSelection : ContiguousSelection);
    horizontalHeader()->setStretchLastSection(style == Style::List);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setFixedHeight(fontMetrics().height() + 13);
    verticalHeader()->setVisible(style == Style::Data);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + (style == Style::List ? 13 : 9));
}

void Grid::setWidths(std::initializer_list<int> widths)
{
    int section = 0;
    for (const int width : widths)
        setColumnWidth(section++, charWidths(width));
}

void Grid::fitColumns()
{
    constexpr int mostCells = 4000;
    const int columns = model()->columnCount();
    const int rows = std::min({model()->rowCount(), 100, mostCells / std::max(columns, 1)});
    const QFontMetrics metrics = fontMetrics();
    for (int section = 0; section < columns; ++section) {
        const bool hasIcon = model()->headerData(section, Qt::Horizontal, Qt::DecorationRole).isValid();
        int width = metrics.horizontalAdvance(model()->headerData(section, Qt::Horizontal).toString()) +
                    charWidths(hasIcon ? 4 : 1);
        for (int line = 0; line < rows; ++line)
            width = std::max(width, metrics.horizontalAdvance(model()->index(line, section).data().toString()));
        setColumnWidth(section, std::min(width, charWidths(40)) + charWidths(3));
    }
}

int Grid::stripIconUnderMouse(const QModelIndex& index) const
{
    for (int i = 0; i < index.data(Look::stripRole).value<QList<QIcon>>().size(); ++i)
        if (stripIconRect(visualRect(index), i).contains(viewport()->mapFromGlobal(QCursor::pos())))
            return i;
    return -1;
}

void Grid::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    viewport()->update();
}

void Grid::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

void Grid::keyPressEvent(QKeyEvent* event)
{
    const bool withHeadings = event->keyCombination() == (Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    if (withHeadings || event->matches(QKeySequence::Copy))
        copySelection(withHeadings);
    else
        QTableView::keyPressEvent(event);
}

QList<int> Grid::sectionsIn(const QItemSelectionRange& range) const
{
    QList<int> sections;
    for (int section = range.left(); section <= range.right(); ++section)
        if (!isColumnHidden(section))
            sections << section;
    return sections;
}

QString Grid::headingsOf(const QList<int>& sections) const
{
    QStringList cells;
    for (const int section : sections)
        cells << model()->headerData(section, Qt::Horizontal, Look::copyRole).toString();
    return cells.join(u'\t');
}

void Grid::copySelection(bool withHeadings)
{
    QStringList lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        const QList<int> sections = sectionsIn(range);
        if (withHeadings && lines.isEmpty())
            lines << headingsOf(sections);
        for (int line = range.top(); line <= range.bottom(); ++line) {
            QStringList cells;
            for (const int section : sections)
                cells << model()->index(line, section).data(Look::copyRole).toString();
            lines << cells.join(u'\t');
        }
    }
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace decant::ui
