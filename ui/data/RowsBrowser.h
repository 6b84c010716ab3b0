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
    /// Where the user is.
    struct Place {
        Subject subject;
        RowRequest request;
        qint64 row = -1;
        bool showsRecord = false;
    };

    RowsBrowser(Session& session, RowFeed& feed);

    void open(Place place);
    Place place() const { return {m_feed.subject(), m_feed.request(), m_grid->currentPlace(), !m_record->isHidden()}; }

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
    Place m_wanted; ///< Its row is gone to once the rows reach that far.
};

} // namespace decant::ui
