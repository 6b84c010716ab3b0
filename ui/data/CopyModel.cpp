// SPDX-License-Identifier: MIT
#include "ui/data/CopyModel.h"

#include "ui/widgets/Look.h"

namespace decant::ui {

void CopyModel::setTable(Id tableId)
{
    m_fetching.abandon();
    beginResetModel();
    m_tableId = tableId;
    m_applied = {};
    m_request = {.labels = m_request.labels, .showsMarks = true};
    m_columns.clear();
    m_matching = 0;
    m_pages.clear();
    m_wanted.clear();
    endResetModel();
    reload();
}

void CopyModel::reload()
{
    if (m_tableId != 0)
        want(0);
}

void CopyModel::sort(int column, Qt::SortOrder order)
{
    m_request.sortBy = column >= 0 && column < columnCount() ? m_columns[column].name : QString();
    m_request.descending = !m_request.sortBy.isEmpty() && order == Qt::DescendingOrder;
    restart();
}

void CopyModel::setQuery(const QString& query)
{
    m_request.query = query;
    m_request.calendar = m_workspace.calendar().value_or(Calendar()); // Once, so that all pages agree on "now".
    restart();
}

void CopyModel::setLabels(bool on)
{
    m_request.labels = on;
    restart();
}

void CopyModel::restart()
{
    m_fetching.abandon();
    m_wanted.clear();
    m_isOutdated = true;
    reload();
}

RowRequest CopyModel::requestFrom(int row) const
{
    RowRequest request = m_request;
    request.offset = row;
    return request;
}

void CopyModel::want(int page) const
{
    // Pages that scrolled past while others were read are no longer worth reading.
    constexpr qsizetype mostWanted = 3;
    if (m_wanted.contains(page) || (m_isOutdated && page != 0))
        return;
    m_wanted.prepend(page);
    m_wanted.resize(std::min(m_wanted.size(), mostWanted));
    QMetaObject::invokeMethod(const_cast<CopyModel*>(this), &CopyModel::fetchNext, Qt::QueuedConnection);
}

void CopyModel::fetchNext()
{
    if (m_fetching.isBusy() || m_wanted.isEmpty())
        return;
    const int page = m_wanted.first();
    RowRequest request = requestFrom(page * pageRows);
    request.limit = pageRows;
    request.count = page == 0;
    const auto read = [workspace = m_workspace, tableId = m_tableId, request](const Cancel& cancel) -> Result<Fetched> {
        Fetched fetched;
        TRY_SET(fetched.read, readRows(workspace, tableId, request, fetched.rows, cancel));
        return fetched;
    };
    m_fetching.start(read, [this, page](const Result<Fetched>& fetched) {
        if (fetched) {
            m_wanted.removeAll(page);
            receive(page, *fetched);
            fetchNext();
        } else if (fetched.error().kind == Error::Kind::Invalid && !m_request.sortBy.isEmpty() && !m_isOutdated) {
            sort(-1, Qt::AscendingOrder); // A run may have taken the sorted column away.
        } else {
            emit failed(fetched.error()); // The page stays wanted, so painting does not ask for it again.
        }
    });
}

void CopyModel::receive(int page, const Fetched& fetched)
{
    const bool hasOtherColumns = fetched.rows.columns != m_columns;
    const bool isOtherState =
        m_isOutdated || hasOtherColumns || fetched.read.applied.freshness.runId != m_applied.freshness.runId;
    if (isOtherState && page != 0) {
        restart(); // Only the first page brings the count.
        return;
    }
    if (isOtherState) {
        beginResetModel();
        m_applied = fetched.read.applied;
        m_matching = fetched.read.matching;
        m_columns = fetched.rows.columns;
        m_isOutdated = false;
        m_pages.clear();
    }
    m_pages.insert(page, new RowSet(fetched.rows));
    if (isOtherState) {
        endResetModel();
        emit loaded(hasOtherColumns);
    } else if (!fetched.rows.rows.empty()) {
        emit dataChanged(index(page * pageRows, 0),
                         index(std::min((page + 1) * pageRows, rowCount()) - 1, columnCount() - 1));
    }
}

int CopyModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(std::min<qint64>(m_matching, mostRows));
}

int CopyModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant CopyModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const RowSet* page = m_pages.object(index.row() / pageRows);
    if (!page)
        want(index.row() / pageRows);
    const size_t line = index.row() % pageRows;
    if (!page || line >= page->rows.size())
        return {};
    return valueLook(page->rows[line][index.column()], page->columns[index.column()].type).data(role);
}

QVariant CopyModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    return columnHeader(m_columns[section], role);
}

} // namespace decant::ui
