// SPDX-License-Identifier: MIT
#include "ui/data/FilterBar.h"

#include "core/query/ColumnFilter.h"
#include "core/workspace/Links.h"
#include "core/workspace/SavedFilters.h"

#include <QInputDialog>

namespace decant::ui {

FilterBar::FilterBar(Session& session, RowFeed& feed, RowsGrid& grid)
    : ConditionBuilder("data"),
      m_session(session),
      m_feed(feed),
      m_grid(grid),
      m_search(searchBox("dataSearch", decant::tr("Search")))
{
    m_search->setToolTip(decant::tr("Finds the rows in whose text each of your words starts a word."));
    m_search->setFixedWidth(charWidths(24));
    QPushButton* saved = button(decant::tr("Saved filters") + u"  "_s, "dataSaved");
    saved->setMenu(m_saved);
    surround(m_search, saved);
    m_searching.setSingleShot(true);
    m_searching.setInterval(std::chrono::milliseconds(200));

    connect(m_search, &QLineEdit::textEdited, &m_searching, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::apply);
    connect(&m_searching, &QTimer::timeout, this, &FilterBar::apply);
    connect(this, &ConditionBuilder::settled, this, [this] {
        fillBoxes();
        apply();
    });
    connect(&grid.header(), &FilterHeader::typed, this, [this](const QString& column, const QString& typed) {
        if (findNamed(m_entity.fields, column)->reference.isEmpty())
            take(withColumnFilter(text(), m_entity, column, typed));
        else
            m_naming.start(
                std::bind_front(withTypedFilter, m_session.workspace(), m_feed.shape(), text(), column, typed),
                [this](const Result<QString>& query) { take(query); });
    });
    connect(m_saved, &QMenu::aboutToShow, this, &FilterBar::listSaved);
    connect(&feed, &RowFeed::restarted, this, &FilterBar::followShape);
}

void FilterBar::load()
{
    m_naming.abandon();
    m_searching.stop();
    m_search->setText(m_feed.request().search);
    setText({});
    setTextQuietly(m_feed.request().query);
}

void FilterBar::followShape()
{
    if (std::exchange(m_entity, m_feed.shape().entity) == m_feed.shape().entity)
        return;
    Entity offered = m_entity;
    std::erase_if(offered.fields, [](const Field& field) { return isOwnColumn(field.name); });
    setFields(offered, ownColumnNames());
    fillBoxes();
}

void FilterBar::fillBoxes()
{
    m_grid.header().setTexts(columnFiltersIn(text(), m_entity));
}

void FilterBar::apply()
{
    m_searching.stop();
    RowRequest request = m_feed.request();
    request.query = text();
    request.search = m_search->text();
    m_feed.setRequest(request);
}

void FilterBar::take(const Result<QString>& query)
{
    if (!query) {
        showError(query.error());
        return;
    }
    setTextQuietly(*query);
    apply();
}

void FilterBar::filterByCell(bool differs)
{
    const int section = m_grid.currentIndex().column();
    if (const RowSet::Row* row = section < 0 ? nullptr : m_feed.rowAt(m_grid.currentPlace())) {
        take(withCellFilter(text(), m_entity, m_feed.shape().columns[section].name, (*row)[section].text, differs));
        fillBoxes();
    }
}

void FilterBar::listSaved()
{
    m_saved->clear();
    qDeleteAll(m_saved->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    auto* removal = new QMenu(decant::tr("Remove"), m_saved);
    for (const SavedFilter& filter :
         savedFilters(m_session.workspace(), m_feed.subject()).value_or(std::vector<SavedFilter>())) {
        const QString caption = QString(filter.name).replace(u'&', u"&&"_s);
        m_saved->addAction(caption, this, [this, filter] {
            m_search->setText(filter.search);
            take(filter.query);
            fillBoxes();
        });
        removal->addAction(caption, this, [this, filter] {
            if (const Result<> removed = removeFilter(m_session.workspace(), filter.subject, filter.name); !removed)
                showError(removed.error());
        });
    }
    m_saved->addSeparator();
    m_saved->addAction(decant::tr("Save this filter…"), this, &FilterBar::saveAs)
        ->setEnabled(!text().isEmpty() || !m_search->text().isEmpty());
    m_saved->addMenu(removal)->setEnabled(!removal->isEmpty());
}

void FilterBar::saveAs()
{
    const Workspace& workspace = m_session.workspace();
    const QString name = QInputDialog::getText(this, decant::tr("Save this filter"), decant::tr("Name"));
    if (name.isEmpty() || (savedFilter(workspace, m_feed.subject(), name) &&
                           !confirm(this, decant::tr("A filter is saved as %1.").arg(name), decant::tr("Replace it"))))
        return;
    if (const Result<> saved = saveFilter(workspace, m_feed.subject(), name, text(), m_search->text()); !saved)
        showError(saved.error());
}

} // namespace decant::ui
