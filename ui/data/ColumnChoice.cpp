// SPDX-License-Identifier: MIT
#include "ui/data/ColumnChoice.h"

#include "ui/widgets/Parts.h"

#include <QCryptographicHash>
#include <QScopedValueRollback>
#include <QSettings>
#include <QWidgetAction>

namespace decant::ui {

ColumnChoice::ColumnChoice(const Workspace& workspace, const RowFeed& feed, RowsGrid& grid)
    : QMenu(&grid),
      m_folder(QString::fromLatin1(
          QCryptographicHash::hash(workspace.paths().root.toUtf8(), QCryptographicHash::Md5).toHex())),
      m_feed(feed),
      m_grid(grid),
      m_search(searchBox("dataColumnSearch", decant::tr("Search columns")))
{
    m_list->setObjectName("dataColumnList");
    m_list->setSpacing(3);
    m_list->setAccessibleName(decant::tr("Columns"));
    m_list->setMinimumHeight(fontMetrics().height() * 18);
    QPushButton* all = button(decant::tr("Tick all"), "dataShowColumns");
    QPushButton* none = button(decant::tr("Untick all"), "dataHideColumns");
    QWidget* content = panel(column({m_search, Grow{m_list}, row({all, none})}));
    content->layout()->setContentsMargins(8, 8, 8, 8);
    auto* holder = new QWidgetAction(this);
    holder->setDefaultWidget(content);
    addAction(holder);

    connect(this, &QMenu::aboutToShow, this, [this] {
        m_search->clear();
        m_search->setFocus();
        list();
    });
    connect(m_search, &QLineEdit::textChanged, this, &ColumnChoice::list);
    connect(m_list, &QListWidget::itemChanged, this,
            [this](const QListWidgetItem* item) { setHidden(item->type(), item->checkState() != Qt::Checked); });
    connect(all, &QPushButton::clicked, this, [this] { setListedHidden(false); });
    connect(none, &QPushButton::clicked, this, [this] { setListedHidden(true); });
    connect(&grid, &RowsGrid::reshaped, this, &ColumnChoice::arrangeGrid);
    connect(&grid.header(), &QHeaderView::sectionResized, this,
            [this](int section, int, int width) { rememberWidth(section, width); });
}

QString ColumnChoice::settingsKey(const QString& what) const
{
    return u"columns/%1/%2/%3"_s.arg(m_folder, QString::number(m_feed.subject().number()), what);
}

void ColumnChoice::arrangeGrid()
{
    const QScopedValueRollback arranging(m_isArranging, true);
    const QSettings settings;
    const QStringList hidden = settings.value(settingsKey("hidden")).toStringList();
    const QVariantMap widths = settings.value(settingsKey("widths")).toMap();
    m_grid.setUpdatesEnabled(false);
    m_grid.fitColumns();
    for (int section = 0; const Column& column : m_feed.shape().columns) {
        if (widths.contains(handleOf(column)))
            m_grid.setColumnWidth(section, widths[handleOf(column)].toInt());
        m_grid.setColumnHidden(section++, hidden.contains(handleOf(column)));
    }
    m_grid.setUpdatesEnabled(true);
    m_grid.header().placeBoxes();
}

void ColumnChoice::rememberWidth(int section, int width)
{
    if (m_isArranging || width == 0 || section >= std::ssize(m_feed.shape().columns))
        return;
    QSettings settings;
    QVariantMap widths = settings.value(settingsKey("widths")).toMap();
    widths[handleOf(m_feed.shape().columns[section])] = width;
    settings.setValue(settingsKey("widths"), widths);
}

void ColumnChoice::setHidden(int section, bool isHidden)
{
    if (section < 0 || section >= std::ssize(m_feed.shape().columns))
        return;
    const QScopedValueRollback arranging(m_isArranging, true);
    m_grid.setColumnHidden(section, isHidden);
    QSettings settings;
    QStringList hidden = settings.value(settingsKey("hidden")).toStringList();
    const QString handle = handleOf(m_feed.shape().columns[section]);
    hidden.removeAll(handle);
    settings.setValue(settingsKey("hidden"), isHidden ? hidden << handle : hidden);
}

void ColumnChoice::list()
{
    m_list->clear();
    for (int section = 0; const Column& column : m_feed.shape().columns) {
        if (matchesSearch(m_search->text(), column.name, {})) {
            auto* item = new QListWidgetItem(column.name, nullptr, section); // An item's type is free for our use.
            item->setCheckState(m_grid.isColumnHidden(section) ? Qt::Unchecked : Qt::Checked);
            m_list->addItem(item);
        }
        ++section;
    }
}

void ColumnChoice::setListedHidden(bool isHidden)
{

    for (int line = 0; line < m_list->count(); ++line)
        m_list->item(line)->setCheckState(isHidden ? Qt::Unchecked : Qt::Checked);
}

} // namespace decant::ui
