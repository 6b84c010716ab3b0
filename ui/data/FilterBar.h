// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Session.h"
#include "ui/data/RowsGrid.h"
#include "ui/widgets/ConditionBuilder.h"

#include <QMenu>

namespace decant::ui {

/// The search, the query and the saved filters of a feed. The grid's filter boxes and cells edit the same query.
class FilterBar : public ConditionBuilder {
public:
    FilterBar(Session& session, RowFeed& feed, RowsGrid& grid);

    /// Shows the feed's request, after it was opened.
    void load();
    /// Narrows the query to the rows with the current cell's value or, with `differs`, with another.
    void filterByCell(bool differs);

private:
    void followShape();
    void apply();
    void take(const Result<QString>& query);
    void fillBoxes();
    void listSaved();
    void saveAs();

    Session& m_session;
    RowFeed& m_feed;
    RowsGrid& m_grid;
    Entity m_entity;
    QLineEdit* m_search;
    QMenu* m_saved = new QMenu(this);
    QTimer m_searching;
    Task m_naming;
};

} // namespace decant::ui
