// SPDX-License-Identifier: MIT
#include "ui/data/RecordPanel.h"

#include <QFontDatabase>
#include <QTabWidget>

namespace decant::ui {

RecordPanel::RecordPanel(Session& session) : m_session(session)
{
    m_raw->setObjectName("recordRaw");
    m_raw->setAccessibleName(tr("Raw record"));
    m_raw->setReadOnly(true);
    m_raw->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_title->setMinimumWidth(1);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("recordTabs");
    tabs->addTab(m_raw, tr("Raw record"));
    tabs->addTab(m_timeline, tr("Timeline"));
    QPushButton* close = button(tr("Close"), "recordClose");
    setLayout(column({row({Grow{m_title}, m_showRun, close}), Grow{tabs}}));
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_showRun, &QPushButton::clicked, this, [this] { emit m_session.navigate(Screen::Runs, m_runId); });
    connect(m_timeline, &Grid::activated, this, [this](const QModelIndex& index) {
        emit m_session.navigate(Screen::Runs, m_timeline->at(index.row())->runId);
    });
    hide();
}

void RecordPanel::showRow(Id tableId, const RowRequest& request, bool hasHistory)
{
    m_title->setText(tr("Looking it up…"));
    m_showRun->setEnabled(false);
    m_timeline->setPlaceholder(hasHistory ? QString()
                                          : tr("This table keeps no history. Turn it on under Tables, Loading."));
    show();
    m_task.start([workspace = m_session.workspace(), tableId,
                  request](const Cancel& cancel) { return recordAt(workspace, tableId, request, cancel); },
                 [this](const Result<Record>& found) {
                     const Record record = found.value_or(Record());
                     m_runId = record.runId;
                     m_showRun->setEnabled(found.has_value());
                     m_title->setText(found ? record.text() : found.error().text());
                     m_raw->setPlaceholderText(tr("The raw landing does not have this row."));
                     m_raw->setPlainText(record.rawByLine());
                     m_timeline->setChanges(record.timeline);
                 });
}

} // namespace decant::ui
