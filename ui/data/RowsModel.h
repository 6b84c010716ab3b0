// SPDX-License-Identifier: MIT
#pragma once

#include "ui/data/RowFeed.h"

#include <QAbstractTableModel>

namespace decant::ui {

/// A stretch of a feed's rows. A header view needs memory and time for each row, so it never gets them all.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int mostRows = 100'000;

    explicit RowsModel(RowFeed& feed);

    RowFeed& feed() const { return m_feed; }
    /// Of the feed's rows, the one that is first here.
    qint64 start() const { return m_start; }
    /// Moves the stretch so that this row is in its middle, as far as it can.
    void centerOn(qint64 row);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_columns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    void sort(int column, Qt::SortOrder order) override;

private:
    int rowsFromStart() const { return static_cast<int>(std::min<qint64>(m_feed.rows() - m_start, mostRows)); }

    RowFeed& m_feed;
    qint64 m_start = 0;
    int m_rows = 0;
    int m_columns = 0;
};

} // namespace decant::ui
