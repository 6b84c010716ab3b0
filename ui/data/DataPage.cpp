// SPDX-License-Identifier: MIT
#include "ui/data/DataPage.h"

#include "ui/data/SqlConsole.h"

#include <QTabWidget>

#include <QHeaderView>
#include <QScrollBar>

namespace decant::ui {

DataPage::DataPage(Session& session)
    : Page(session),
      m_rows(session.workspace()),
      m_banner(new RunBanner(session, "dataBanner")),
      m_references(new ReferenceOffer(session, "dataReferences")),
      m_grid(new Grid("dataGrid", tr("Rows"), &m_rows, Grid::Style::Data)),
      m_record(new RecordPanel(session))
{
    QHeaderView* header = m_grid->horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    m_grid->setSortingEnabled(true);
    QPushButton* edit = button(tr("Edit table"), "dataEdit");
    QPushButton* record = button(tr("Record"), "dataRecord");
    record->setToolTip(tr("Shows the chosen row's run, raw record and timeline."));
    QWidget* right = panel(column({row({m_title, Grow{m_freshness}, m_labels, record, edit, m_run}), m_banner,
                                   m_references, m_filter, Grow{splitter(Qt::Vertical, m_grid, 55, m_record, 45)}}));
    m_labels->setObjectName("dataLabels");
    m_labels->setToolTip(tr("Shows choices and references by their labels. The filter goes by the stored values."));
    m_labels->setChecked(true);
    m_rows.setLabels(true);
    m_body = new EmptyState(splitter(Qt::Horizontal, m_picker, 21, right, 79),
                            {"data",
                             tr("No data yet"),
                             tr("The rows that you extract show here, from your local copy."),
                             {leadingTo(primaryButton(tr("New extraction"), "dataFirst"), Screen::Guide)}});
    auto* tabs = new QTabWidget;
    tabs->setObjectName("dataTabs");
    tabs->addTab(panel(column({m_body})), tr("Tables"));
    tabs->addTab(new SqlConsole(workspace()), tr("SQL"));
    for (int tab = 0; tab < tabs->count(); ++tab)
        tabs->widget(tab)->layout()->setContentsMargins(0, 10, 0, 0);
    arrange(tr("Data"), {}, tabs);
    connect(&session, &Session::navigate, tabs, [tabs](Screen screen, Id tableId) {
        if (screen == Screen::Data && tableId != 0)
            tabs->setCurrentIndex(0);
    });

    connect(m_picker, &Picker::picked, this, &DataPage::open);
    connect(m_run, &QPushButton::clicked, this, [this] { this->session().run(m_tableId); });
    connect(edit, &QPushButton::clicked, this, [this] { emit this->session().navigate(Screen::Tables, m_tableId); });
    connect(record, &QPushButton::clicked, this, &DataPage::showRecord);
    connect(m_grid, &Grid::activated, this, &DataPage::showRecord);
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (m_record->isVisible())
            showRecord();
    });
    connect(m_labels, &QCheckBox::toggled, &m_rows, &CopyModel::setLabels);
    connect(m_filter, &ConditionBuilder::settled, this, [this] { m_rows.setQuery(m_filter->text()); });
    connect(&m_rows, &CopyModel::failed, m_filter, &ConditionBuilder::showError);
    connect(&m_rows, &CopyModel::loaded, this, [this, hadRows = false](bool hasOtherColumns) mutable {
        if (hasOtherColumns || !hadRows)
            m_grid->fitColumns();
        hadRows = m_rows.rowCount() > 0;
        showFreshness();
    });
}

void DataPage::open(Id tableId)
{
    choose(tableId == 0 ? m_tableId : tableId);
    refresh();
}

void DataPage::choose(Id tableId)
{
    if (std::exchange(m_tableId, tableId) == tableId) {
        m_rows.reload();
        return;
    }
    m_grid->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_grid->horizontalScrollBar()->setValue(0);
    m_grid->setPlaceholder({});
    m_record->hide();
    m_freshness->clear();
    m_filter->setText({});
    m_rows.setTable(tableId);
}

void DataPage::refresh()
{
    const std::vector<TableStatus> tables = orReport(listTables(workspace()));
    m_picker->setEntries(tableEntries(tables));
    m_body->setEmpty(tables.empty());
    if (!m_picker->has(m_tableId))
        choose(tables.empty() ? 0 : tables.front().id);
    m_picker->setChosen(m_tableId);
    if (m_tableId == 0)
        return;

    const TableStatus& status = *std::ranges::find(tables, m_tableId, &TableStatus::id);
    qint64 commits = 0;
    for (const TableStatus& each : tables)
        if (each.id == m_tableId || (m_labels->isVisible() && each.system.id == status.system.id))
            commits += each.freshness.runId;
    if (std::exchange(m_commits, commits) != commits)
        m_rows.restart();
    m_references->showTable(m_tableId);
    m_title->setText(status.name);
    m_run->setEnabled(!session().runs().has(m_tableId));
    m_banner->showTable(orReport(workspace().get<Table>(m_tableId)));
}

void DataPage::showRecord()
{
    m_record->showRow(m_tableId, m_rows.requestFrom(std::max(m_grid->currentIndex().row(), 0)),
                      m_rows.applied().table.loading.keepsHistory);
}

void DataPage::showFreshness()
{
    const Freshness& freshness = m_rows.applied().freshness;
    const bool isFiltered = !m_filter->text().isEmpty();
    m_labels->setVisible(m_rows.applied().model.entity.isOnInstance);
    Entity entity = entityOf(m_rows.applied());
    std::erase_if(entity.fields, [](const Field& field) { return isOwnColumn(field.name); });
    m_filter->setFields(entity);
    m_filter->showCount(
        isFiltered ? tr("%1 of %2 rows match.").arg(formatCount(m_rows.matching()), formatCount(freshness.rows))
                   : QString());
    const bool hasRun = freshness.extractedAt.isValid();
    QStringList facts{tr("Read-only copy")};
    if (hasRun)
        facts << tr("Rows: %1").arg(formatCount(freshness.rows))
              << tr("Extracted: %1").arg(formatInstant(freshness.extractedAt));
    if (m_rows.matching() > m_rows.rowCount())
        facts << tr("The first %1 are shown").arg(formatCount(m_rows.rowCount()));
    m_freshness->setText(facts.join(u"  ·  "));
    const QString whyEmpty = isFiltered ? tr("No row matches.") : tr("The source had no rows.");
    m_grid->setPlaceholder(hasRun ? whyEmpty : tr("The rows show here once the first run has ended."));
}

} // namespace decant::ui
