// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Links.h"
#include "ui/Session.h"
#include "ui/widgets/ChangeList.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Task.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace decant::ui {

/// One row: its values and the rows that it is linked with and, in a table of the copy, its run, its raw record and its
/// timeline.
class RecordPanel : public QWidget {
    Q_OBJECT

public:
    explicit RecordPanel(Session& session);

    /// `id` is that of a row of the copy.
    void showRow(const Shape& shape, const RowSet::Row& row, std::optional<qint64> id);

signals:
    void followed(const decant::RowLink& link);

private:
    struct Entry {
        Column column;
        RowSet::Shown value;
    };

    Look lookOf(const Entry& entry) const;
    const RowLink* linkFrom(const QString& column) const;
    void showLinks(std::vector<RowLink> links);
    void showOrigin(Id tableId, qint64 rowId);

    Session& m_session;
    Id m_runId = 0;
    ListModel<Entry> m_entries;
    ListModel<RowLink> m_links;
    QLabel* m_origin = mutedLabel({}, "recordTitle");
    QPushButton* m_showRun = button(tr("Show run"), "recordRun");
    QTabWidget* m_tabs = new QTabWidget;
    Grid* m_linkList = new Grid("recordLinks", tr("Linked rows"), &m_links);
    QPlainTextEdit* m_raw = new QPlainTextEdit;
    ChangeList* m_timeline = new ChangeList("recordTimeline", ChangeList::By::Time);
    Task m_linking;
    Task m_tracing;
};

} // namespace decant::ui
