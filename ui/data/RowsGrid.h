// SPDX-License-Identifier: MIT
#pragma once

#include "ui/data/FilterHeader.h"
#include "ui/data/RowsModel.h"
#include "ui/widgets/Grid.h"

#include <QScrollBar>

namespace decant::ui {

/// Shows any number of a feed's rows, by moving its model's stretch along as the user scrolls.
class RowsGrid : public Grid {
    Q_OBJECT

public:
    explicit RowsGrid(RowFeed& feed);

    /// Spans all rows, in place of the view's own. It goes to the right of the grid.
    QScrollBar* scrollBar() const { return m_scrollBar; }
    FilterHeader& header() const { return *m_header; }
    /// Among all rows; -1 for none.
    qint64 currentPlace() const { return currentIndex().isValid() ? m_model.start() + currentIndex().row() : -1; }
    void goTo(qint64 place);
    /// Reads the rows that are not loaded, in the background.
    void copySelection(bool withHeadings) override;

signals:
    /// Other columns, or the first rows, are in view.
    void reshaped();
    void copied(qint64 rows);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showAnew(bool keepsPlace);
    void showFrom(qint64 top);
    void moveStretch(qint64 top);
    void followRows();
    void showOrder();

    RowFeed& m_feed;
    RowsModel m_model;
    FilterHeader* m_header = new FilterHeader;
    QScrollBar* m_scrollBar = new QScrollBar;
    std::vector<Column> m_columns;
    bool m_hadRows = false;
    bool m_isMoving = false;
    Task m_copying;
};

} // namespace decant::ui
