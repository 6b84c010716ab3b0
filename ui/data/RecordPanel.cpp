// SPDX-License-Identifier: MIT
#include "ui/data/RecordPanel.h"

#include "core/workspace/Records.h"

#include <QFontDatabase>
#include <QHeaderView>

namespace decant::ui {

namespace {

Look linkLook(const RowLink& link)
{
    const QString target =
        link.target.kind == Subject::Kind::Model ? tr("%1, live").arg(link.targetName) : link.targetName;
    return {.text = (link.goesBack ? tr("%1 with this %2") : tr("%2 in %1")).arg(target, link.column),
            .tone = Tone::Accent,
            .iconName = "next",
            .iconTone = Tone::Accent};
}

} // namespace

RecordPanel::RecordPanel(Session& session)
    : m_session(session),
      m_entries({{tr("Column"), [](const Entry& entry) { return Look{entry.column.name, Tone::Muted}; }},
                 {tr("Value"), [this](const Entry& entry) { return lookOf(entry); }}}),
      m_links({{tr("Linked rows"), linkLook}})
{
    m_raw->setObjectName("recordRaw");
    m_raw->setAccessibleName(tr("Raw record"));
    m_raw->setReadOnly(true);
    m_raw->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_raw->setPlaceholderText(tr("The raw landing does not have this row."));
    m_origin->setMinimumWidth(1);
    auto* values = new Grid("recordFields", tr("Fields"), &m_entries);
    values->setWidths({19});
    values->setWordWrap(true);
    values->verticalHeader()->setMinimumSectionSize(values->verticalHeader()->defaultSectionSize());
    values->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    values->setVerticalScrollMode(Grid::ScrollPerPixel);
    values->horizontalHeader()->hide();
    m_linkList->viewport()->setCursor(Qt::PointingHandCursor);
    m_tabs->setObjectName("recordTabs");
    m_tabs->addTab(panel(column({Grow{values}, m_linkList})), tr("Fields"));
    m_tabs->addTab(m_raw, tr("Raw record"));
    m_tabs->addTab(m_timeline, tr("Timeline"));
    QPushButton* close = button(tr("Close"), "recordClose");
    setLayout(column({row({Grow{heading(tr("Record"))}, m_showRun, close}), Grow{m_tabs}, m_origin}));

    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_showRun, &QPushButton::clicked, this, [this] { emit m_session.navigate(Screen::Runs, m_runId); });
    connect(m_timeline, &Grid::activated, this, [this](const QModelIndex& index) {
        emit m_session.navigate(Screen::Runs, m_timeline->at(index.row())->runId);
    });
    for (const auto signal : {&Grid::clicked, &Grid::activated}) {
        connect(values, signal, this, [this](const QModelIndex& index) {
            if (const RowLink* link = linkFrom(m_entries.at(index.row())->column.name);
                link && index.column() == 1 && !m_linking.isBusy())
                emit followed(RowLink(*link));
        });
        connect(m_linkList, signal, this, [this](const QModelIndex& index) {
            if (!m_linking.isBusy())
                emit followed(RowLink(*m_links.at(index.row())));
        });
    }
    hide();
}

const RowLink* RecordPanel::linkFrom(const QString& column) const
{
    const auto found = std::ranges::find_if(
        m_links.items(), [&](const RowLink& link) { return !link.goesBack && link.column == column; });
    return found == m_links.items().end() ? nullptr : &*found;
}

Look RecordPanel::lookOf(const Entry& entry) const
{
    Look look = valueLook(entry.value, entry.column.type);
    look.alignRight = false;
    look.wraps = true;
    if (linkFrom(entry.column.name))
        look.tone = Tone::Accent;
    return look;
}

void RecordPanel::showRow(const Shape& shape, const RowSet::Row& row, std::optional<qint64> id)
{
    std::vector<Entry> entries;
    std::ranges::transform(shape.columns, row, std::back_inserter(entries),
                           [](const Column& column, const RowSet::Shown& value) { return Entry{column, value}; });
    m_entries.setItems(std::move(entries));
    if (isHidden())
        showLinks({});
    m_linking.start(
        std::bind_front(linksOf, m_session.workspace(), shape, row),
        [this](const Result<std::vector<RowLink>>& links) { showLinks(links.value_or(std::vector<RowLink>())); });

    m_tabs->setTabVisible(1, id.has_value());
    m_tabs->setTabVisible(2, id.has_value());
    m_showRun->setVisible(id.has_value());
    m_origin->setVisible(id.has_value());
    m_timeline->setPlaceholder(
        shape.keepsHistory ? QString() : tr("This table keeps no history. Turn it on under Tables, Loading."));
    if (id)
        showOrigin(shape.subject.id, *id);
    show();
}

void RecordPanel::showLinks(std::vector<RowLink> links)
{
    constexpr int mostInView = 4;
    m_links.setItems(std::move(links));
    m_entries.refresh();
    m_linkList->setVisible(m_links.rowCount() > 0);
    m_linkList->setFixedHeight(m_linkList->horizontalHeader()->height() + 2 +
                               (m_linkList->rowHeight(0) * std::min(m_links.rowCount(), mostInView)));
}

void RecordPanel::showOrigin(Id tableId, qint64 rowId)
{
    m_origin->setText(tr("Looking it up…"));
    m_showRun->setEnabled(false);
    m_tracing.start(
        std::bind_front(recordAt, m_session.workspace(), tableId, RowRequest{.query = u"_id=%1"_s.arg(rowId)}),
        [this](const Result<Record>& found) {
            const Record record = found.value_or(Record());
            m_runId = record.runId;
            m_showRun->setEnabled(found.has_value());
            m_origin->setText(found ? record.text() : found.error().text());
            m_raw->setPlainText(record.rawByLine());
            m_timeline->setChanges(record.timeline);
        });
}

} // namespace decant::ui
