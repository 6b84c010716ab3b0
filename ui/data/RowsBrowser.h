// SPDX-License-Identifier: MIT
#pragma once

#include "ui/data/ColumnChoice.h"
#include "ui/data/FilterBar.h"
#include "ui/data/ProfilePanel.h"
#include "ui/data/RecordPanel.h"

#include <QCheckBox>

namespace decant::ui {

/// A feed's rows, with all that filters, counts and explains them.
class RowsBrowser : public QWidget {
    Q_OBJECT

public:
    RowsBrowser(Session& session, RowFeed& feed);

    void open(Subject subject, RowRequest request);

signals:
    void followed(const decant::RowLink& link);

private:
    void addCellActions();
    void followFeed();
    void showCount();
    void showRecord();
    void showProfile();
    void followCurrentCell();

    RowFeed& m_feed;
    RowsGrid* m_grid;
    ColumnChoice* m_columns;
    FilterBar* m_filter;
    RecordPanel* m_record;
    ProfilePanel* m_profile;
    QCheckBox* m_labels = new QCheckBox(tr("Labels"));
    QPushButton* m_stop = button(tr("Stop reading"), "dataStop", "cancelled");
    bool m_awaitsRecord = false; ///< The current row's page is on the way.
    bool m_hasFailed = false;
};

} // namespace decant::ui
