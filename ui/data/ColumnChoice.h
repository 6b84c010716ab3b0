// SPDX-License-Identifier: MIT
#pragma once

#include "ui/data/RowsGrid.h"

#include <QListWidget>
#include <QMenu>

namespace decant::ui {

/// A menu of the grid's columns, each with a tick. It remembers, for each subject, which are hidden and the widths that
/// the user has set.
class ColumnChoice : public QMenu {
public:
    ColumnChoice(const Workspace& workspace, const RowFeed& feed, RowsGrid& grid);

    void setHidden(int section, bool isHidden);

private:
    QString settingsKey(const QString& what) const;
    void arrangeGrid();
    void rememberWidth(int section, int width);
    void list();
    void setListedHidden(bool isHidden);

    QString m_folder;
    const RowFeed& m_feed;
    RowsGrid& m_grid;
    QLineEdit* m_search;
    QListWidget* m_list = new QListWidget;
    bool m_isArranging = false;
};

} // namespace decant::ui
