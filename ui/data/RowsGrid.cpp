// SPDX-License-Identifier: MIT
#include "ui/data/RowsGrid.h"

#include "ui/widgets/Look.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace decant::ui {

namespace {

struct Block {
    qint64 first = 0;
    qint64 last = 0;
    QList<int> sections;
    std::vector<Column> columns;
};

Result<QStringList> linesOf(const Block& block, const RowFeed::PageReader& read, const Cancel& cancel)
{
    constexpr qsizetype mostCharacters = 50'000'000;
    QStringList lines;
    qsizetype characters = 0;
    RowFeed::Page page;
    for (qint64 place = block.first; place <= block.last; ++place) {
        if (!page || place % RowFeed::pageRows == 0) {
            TRY(cancel.check());
            TRY_SET(page, read(place / RowFeed::pageRows, cancel));
        }
        const RowSet::Row& row = page->rows.rows.at(place % RowFeed::pageRows);
        QStringList cells;
        for (const int section : block.sections)
            cells << valueLook(row[section], block.columns[section].type).copied();
        characters += lines.emplace_back(cells.join(u'\t')).size();
        if (characters > mostCharacters)
            return invalid(tr("That is too much for the clipboard."), tr("Select fewer rows or columns."));
    }
    return lines;
}

} // namespace

RowsGrid::RowsGrid(RowFeed& feed) : Grid("dataGrid", tr("Rows"), nullptr, Style::Data), m_feed(feed), m_model(feed)
{
    setHorizontalHeader(m_header);
    setModel(&m_model);
    // With the view's own, painting a heading would look at each row of a selected column.
    m_header->setSelectionModel(new QItemSelectionModel(&m_model, m_header));
    m_header->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    setVerticalScrollMode(ScrollPerItem);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scrollBar->setObjectName("dataScrollBar");
    m_scrollBar->setAccessibleName(tr("Rows"));

    connect(&feed, &RowFeed::restarted, this, &RowsGrid::showAnew);
    connect(&feed, &RowFeed::failed, this, &RowsGrid::showOrder);
    connect(&feed, &RowFeed::counted, this, &RowsGrid::followRows);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &RowsGrid::followRows);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, &RowsGrid::showFrom);
    // Queued, since the stretch must not move while the view handles a key.
    connect(
        verticalScrollBar(), &QScrollBar::valueChanged, this,
        [this] { m_scrollBar->setValue(static_cast<int>(m_model.start()) + verticalScrollBar()->value()); },
        Qt::QueuedConnection);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, m_header, &FilterHeader::placeBoxes);
    connect(m_header, &FilterHeader::wantsInView, this,
            [this](int section) { horizontalScrollBar()->setValue(m_header->offsetThatShows(section)); });
}

void RowsGrid::showAnew(bool keepsPlace)
{
    const decant::Shape& shape = m_feed.shape();
    const bool hasOtherColumns = std::exchange(m_columns, shape.columns) != shape.columns;
    if (!keepsPlace || hasOtherColumns)
        selectionModel()->clear();
    moveStretch(keepsPlace ? m_scrollBar->value() : 0);
    if (hasOtherColumns) {
        m_header->setFields(shape);
        horizontalScrollBar()->setValue(0);
    }
    showOrder();
    if (hasOtherColumns || !m_hadRows)
        emit reshaped();
    m_hadRows = m_feed.rows() > 0 || (m_hadRows && !hasOtherColumns);
}

void RowsGrid::showOrder()
{
    m_header->setSortIndicator(static_cast<int>(namesIn(m_columns).indexOf(m_feed.request().sortBy)),
                               m_feed.request().descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void RowsGrid::goTo(qint64 place)
{
    moveStretch(std::max<qint64>(place - (verticalScrollBar()->pageStep() / 2), 0));
    setCurrentIndex(m_model.index(static_cast<int>(place - m_model.start()), columnAt(0)));
}

void RowsGrid::followRows()
{
    const QScopedValueRollback moving(m_isMoving, true);
    m_scrollBar->setMaximum(static_cast<int>(m_feed.rows() - m_model.rowCount()) + verticalScrollBar()->maximum());
    m_scrollBar->setPageStep(verticalScrollBar()->pageStep());
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
}

void RowsGrid::showFrom(qint64 top)
{
    constexpr int margin = 1000;
    if (m_isMoving)
        return;
    const qint64 end = m_model.start() + m_model.rowCount();
    if ((m_model.start() > 0 && top < m_model.start() + margin) || (end < m_feed.rows() && top > end - margin))
        moveStretch(top);
    else
        verticalScrollBar()->setValue(static_cast<int>(top - m_model.start()));
}

/// The selection stays on its rows, as far as the stretch still has them.
void RowsGrid::moveStretch(qint64 top)
{
    const QScopedValueRollback moving(m_isMoving, true);
    const QItemSelectionRange range = selectionModel()->selection().value(0);
    const QRect selected = range.isValid() ? QRect(range.left(), range.top(), range.width(), range.height()) : QRect();
    const QPoint current(currentIndex().column(), currentIndex().row());
    const qint64 before = m_model.start();
    const int left = horizontalScrollBar()->value();
    m_model.centerOn(top);
    const int shift = static_cast<int>(before - m_model.start());
    if (const QRect kept = selected.translated(0, shift) & QRect(0, 0, m_model.columnCount(), m_model.rowCount());
        !kept.isEmpty()) {
        selectionModel()->setCurrentIndex(m_model.index(current.y() + shift, current.x()),
                                          QItemSelectionModel::NoUpdate);
        selectionModel()->select({m_model.index(kept.top(), kept.left()), m_model.index(kept.bottom(), kept.right())},
                                 QItemSelectionModel::ClearAndSelect);
    }
    executeDelayedItemsLayout();
    horizontalScrollBar()->setValue(left);
    verticalScrollBar()->setValue(static_cast<int>(top - m_model.start()));
    followRows();
    m_scrollBar->setValue(static_cast<int>(m_model.start()) + verticalScrollBar()->value());
}

void RowsGrid::keyPressEvent(QKeyEvent* event)
{
    const bool toEnd = event->keyCombination() == (Qt::CTRL | Qt::Key_End);
    if (!toEnd && event->keyCombination() != (Qt::CTRL | Qt::Key_Home)) {
        Grid::keyPressEvent(event);
        return;
    }
    const int section = currentIndex().isValid() ? currentIndex().column() : columnAt(0);
    m_scrollBar->setValue(toEnd ? m_scrollBar->maximum() : 0);
    selectionModel()->setCurrentIndex(m_model.index(toEnd ? m_model.rowCount() - 1 : 0, section),
                                      QItemSelectionModel::ClearAndSelect);
}

void RowsGrid::copySelection(bool withHeadings)
{
    const QItemSelectionRange range = selectionModel()->selection().value(0);
    if (!range.isValid())
        return;
    const Block block{m_model.start() + range.top(), m_model.start() + range.bottom(), sectionsIn(range), m_columns};
    const QString headings = withHeadings ? headingsOf(block.sections) + u'\n' : QString();
    m_copying.start(std::bind_front(linesOf, block, m_feed.reader()),
                    [this, headings](const Result<QStringList>& lines) {
                        if (!lines) {
                            emit m_feed.failed(lines.error());
                            return;
                        }
                        QApplication::clipboard()->setText(headings + lines->join(u'\n'));
                        emit copied(lines->size());
                    });
}

} // namespace decant::ui
