// SPDX-License-Identifier: MIT
#include "ui/data/RowsModel.h"

#include "ui/widgets/Look.h"

namespace decant::ui {

RowsModel::RowsModel(RowFeed& feed) : m_feed(feed)
{
    connect(&feed, &RowFeed::counted, this, [this] {
        if (rowsFromStart() <= m_rows)
            return;
        beginInsertRows({}, m_rows, rowsFromStart() - 1);
        m_rows = rowsFromStart();
        endInsertRows();
    });
    connect(&feed, &RowFeed::pageArrived, this, [this](qint64 number) {
        const qint64 first = std::max<qint64>((number * RowFeed::pageRows) - m_start, 0);
        const qint64 last = std::min<qint64>(((number + 1) * RowFeed::pageRows) - m_start, m_rows) - 1;
        if (first <= last)
            emit dataChanged(index(static_cast<int>(first), 0), index(static_cast<int>(last), m_columns - 1));
    });
}

void RowsModel::centerOn(qint64 row)
{
    beginResetModel();
    m_start = std::max<qint64>(std::min(row - (mostRows / 2), m_feed.rows() - mostRows), 0);
    m_rows = rowsFromStart();
    m_columns = static_cast<int>(m_feed.shape().columns.size());
    endResetModel();
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    const RowSet::Row* row = index.isValid() ? m_feed.rowAt(m_start + index.row()) : nullptr;
    return row ? valueLook((*row)[index.column()], m_feed.shape().columns[index.column()].type).data(role) : QVariant();
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const Shape& shape = m_feed.shape();
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? QVariant(m_start + section + 1) : QVariant();
    if (section >= std::ssize(shape.columns))
        return {};
    const Column& column = shape.columns[section];
    return columnHeader(column, role,
                        role == Qt::ToolTipRole ? findNamed(shape.entity.fields, column.name)->label : QString());
}

bool RowsModel::canFetchMore(const QModelIndex& parent) const
{
    return !parent.isValid() && m_feed.canReadMore();
}

void RowsModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent))
        m_feed.readMore();
}

void RowsModel::sort(int column, Qt::SortOrder order)
{
    RowRequest request = m_feed.request();
    request.sortBy = column >= 0 && column < m_columns ? m_feed.shape().columns[column].name : QString();
    request.descending = !request.sortBy.isEmpty() && order == Qt::DescendingOrder;
    if (request.sortBy != m_feed.request().sortBy || request.descending != m_feed.request().descending)
        m_feed.setRequest(request);
}

} // namespace decant::ui
