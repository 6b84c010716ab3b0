// SPDX-License-Identifier: MIT
#include "ui/data/RowsBrowser.h"

#include "ui/data/IndexOffer.h"
#include "ui/share/SendBanner.h"

namespace decant::ui {

namespace {

bool isFiltered(const RowRequest& request)
{
    return !request.query.trimmed().isEmpty() || !request.search.trimmed().isEmpty();
}

QString countText(const RowFeed& feed)
{
    const std::optional<qint64> all = feed.shape().rows;
    QString text = tr("Rows so far: %1.").arg(formatCount(feed.rows()));
    if (const std::optional<qint64> total = feed.total(); total && all && isFiltered(feed.request()))
        text = tr("%1 of %2 rows match.").arg(formatCount(*total), formatCount(*all));
    else if (total)
        text = tr("Rows: %1").arg(formatCount(*total));
    else if (feed.isCounting())
        text = tr("Counting the rows…");
    return feed.isFull() ? text + u"  ·  "_s +
                               tr("The first %1 are shown. Filter or sort to see others.").arg(formatCount(feed.rows()))
                         : text;
}

QString whyEmpty(const RowFeed& feed)
{
    if (feed.shape().isCopied && !feed.shape().extractedAt.isValid())
        return tr("The rows show here once the first run has ended.");
    if (!feed.total())
        return {};
    return isFiltered(feed.request()) ? tr("No row matches.") : tr("The source had no rows.");
}

} // namespace

RowsBrowser::RowsBrowser(Session& session, RowFeed& feed)
    : m_feed(feed),
      m_grid(new RowsGrid(feed)),
      m_columns(new ColumnChoice(session.workspace(), feed, *m_grid)),
      m_filter(new FilterBar(session, feed, *m_grid)),
      m_record(new RecordPanel(session)),
      m_profile(new ProfilePanel(session.workspace(), feed))
{
    m_labels->setObjectName("dataLabels");
    m_labels->setToolTip(tr("Shows choices and references by their labels. The filter goes by the stored values."));
    m_labels->setChecked(true);
    m_stop->hide();
    QPushButton* columns = button(tr("Columns") + u"  "_s, "dataColumns");
    columns->setMenu(m_columns);
    QPushButton* profile = button(tr("Profile"), "dataProfile");
    profile->setToolTip(tr("Shows what the chosen cell's column holds."));
    QPushButton* record = button(tr("Record"), "dataRecord");
    record->setToolTip(tr("Shows the chosen row, its links and where it came from."));

    QPushButton* save = button(tr("Export…"), "dataExport");
    save->setToolTip(tr("Writes the matching rows, with the columns that are shown, to a file."));
    auto* exporting = new SendBanner("dataExporting");
    connect(save, &QPushButton::clicked, this, [this, exporting, workspace = session.workspace()] {
        RowRequest request = m_feed.request();
        for (int section = 0; const Column& each : m_feed.shape().columns)
            if (!m_grid->isColumnHidden(section++))
                request.columns << each.name;
        if (const QString path = exporting->askForFile(m_feed.shape().name); !path.isEmpty())
            exporting->send(request, std::bind_front(exportSubject, workspace, m_feed.subject(), path));
    });

    QHBoxLayout* rows = row({Grow{m_grid}, m_grid->scrollBar()});
    rows->setSpacing(0);
    QSplitter* both = splitter(Qt::Horizontal, panel(rows), 58, m_record, 42);
    both->addWidget(m_profile);
    both->setSizes({58'000, 42'000, 42'000});
    setLayout(column({m_filter, Grow{both}, m_filter->errorBanner(), new IndexOffer(session, feed), exporting,
                      row({Grow{row({Grow{m_filter->countLabel()}, Stretch()})}, m_stop, m_labels, columns, profile,
                           record, save})}));
    addCellActions();

    connect(profile, &QPushButton::clicked, this, &RowsBrowser::showProfile);
    connect(record, &QPushButton::clicked, this, &RowsBrowser::showRecord);
    connect(m_stop, &QPushButton::clicked, &feed, &RowFeed::stop);
    connect(m_grid, &Grid::activated, this, &RowsBrowser::showRecord);
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this, &RowsBrowser::followCurrentCell);
    connect(m_grid, &RowsGrid::copied, this, [this](qint64 count) {
        m_filter->showCount(countText(m_feed) + u"  ·  "_s + tr("Rows copied: %1").arg(formatCount(count)));
    });
    connect(m_record, &RecordPanel::followed, this, &RowsBrowser::followed);
    connect(m_labels, &QCheckBox::toggled, this, [this](bool isOn) {
        RowRequest request = m_feed.request();
        request.labels = isOn;
        m_feed.setRequest(request);
    });
    connect(&feed, &RowFeed::restarted, this, &RowsBrowser::followFeed);
    connect(&feed, &RowFeed::counted, this, &RowsBrowser::showCount);
    connect(&feed, &RowFeed::pageArrived, this, [this] {
        if (m_awaitsRecord)
            showRecord();
    });
    connect(&feed, &RowFeed::slow, this, [this] {
        m_stop->show();
        if (m_feed.isStarting()) {
            m_filter->showCount(m_feed.rows() > 0 ? tr("Reading… The grid still shows the rows from before.")
                                                  : tr("Reading…"));
        }
    });
    connect(&feed, &RowFeed::settled, m_stop, &QWidget::hide);
    connect(&feed, &RowFeed::failed, this, [this](Error error) {
        if (error.kind == Error::Kind::Cancelled)
            error = {.message = tr("Stopped. The grid shows what was read before."), .advice = tr("F5 reads again.")};
        m_hasFailed = true;
        m_filter->showError(error);
    });
}

void RowsBrowser::addCellActions()
{
    const auto add = [this](const QString& text, const QString& id, const std::function<void()>& act) {
        m_grid->addAction(text, this, act)->setObjectName(id);
    };
    add(tr("Filter by this value"), "dataOnlyThis", [this] { m_filter->filterByCell(false); });
    add(tr("Filter out this value"), "dataNotThis", [this] { m_filter->filterByCell(true); });
    add(tr("Copy") + u"\tCtrl+C"_s, "dataCopy", [this] { m_grid->copySelection(false); });
    add(tr("Copy with headings") + u"\tCtrl+Shift+C"_s, "dataCopyHeadings", [this] { m_grid->copySelection(true); });
    add(tr("Show the record"), "dataShowRecord", [this] { showRecord(); });
    add(tr("Profile the column"), "dataShowProfile", [this] { showProfile(); });
    add(tr("Hide the column"), "dataHideColumn",
        [this] { m_columns->setHidden(m_grid->currentIndex().column(), true); });
    m_grid->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void RowsBrowser::open(Place place)
{
    m_record->hide();
    m_profile->hide();
    m_awaitsRecord = false;
    place.request.labels = m_labels->isChecked();
    m_wanted = place;
    m_feed.open(place.subject, place.request);
    m_filter->load();
}

void RowsBrowser::followFeed()
{
    m_hasFailed = false;
    m_labels->setVisible(m_feed.shape().hasLabels);
    if (!m_profile->isHidden() && findNamed(m_feed.shape().columns, m_profile->shownColumn()))
        m_profile->showColumn(m_profile->shownColumn());
    if (m_feed.rows() == 0)
        m_record->hide();
    if (!m_record->isHidden())
        showRecord();
}

void RowsBrowser::showCount()
{
    m_grid->setPlaceholder(whyEmpty(m_feed));
    if (m_wanted.row >= 0 && m_wanted.row < m_feed.rows() && m_wanted.request.query == m_feed.request().query) {
        m_grid->goTo(std::exchange(m_wanted.row, -1));
        if (m_wanted.showsRecord)
            showRecord();
    }
    if (!m_hasFailed)
        m_filter->showCount(m_feed.shape().columns.empty() ? QString() : countText(m_feed));
}

void RowsBrowser::followCurrentCell()
{
    const int section = m_grid->currentIndex().column();
    if (section < 0)
        return;
    if (!m_record->isHidden())
        showRecord();
    if (!m_profile->isHidden() && m_profile->shownColumn() != m_feed.shape().columns[section].name)
        showProfile();
}

void RowsBrowser::showRecord()
{
    const qint64 place = m_grid->currentIndex().isValid() ? m_grid->currentPlace() : m_grid->scrollBar()->value();
    const RowSet::Row* row = place < m_feed.rows() ? m_feed.rowAt(place) : nullptr;
    m_awaitsRecord = !row && place < m_feed.rows();
    if (!row)
        return;
    m_profile->hide();
    m_record->showRow(m_feed.shape(), *row, m_feed.idAt(place));
}

void RowsBrowser::showProfile()
{
    if (m_feed.shape().columns.empty())
        return;
    m_record->hide();
    m_profile->showColumn(m_feed.shape().columns[std::max(m_grid->currentIndex().column(), 0)].name);
}

} // namespace decant::ui
