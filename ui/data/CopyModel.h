// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"
#include "ui/widgets/Task.h"

#include <QAbstractTableModel>
#include <QCache>

namespace decant::ui {

/// A table of the copy, read a page at a time in the background as rows come into view. It keeps a bounded number of
/// pages and no open statement.
class CopyModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int pageRows = 200;
    /// A header view needs memory for each row, and its height must fit an int.
    static constexpr int mostRows = 10'000'000;

    explicit CopyModel(Workspace workspace) : m_workspace(std::move(workspace)) {}

    /// Empties the model until the first page has arrived.
    void setTable(Id tableId);
    /// Looks whether a run has committed since; until then the old rows stay.
    void reload();
    /// Reads all anew. The old rows stay in view until the first page is in.
    void restart();
    void setQuery(const QString& query);
    void setLabels(bool on);
    /// Gives this row first.
    RowRequest requestFrom(int row) const;
    const Applied& applied() const { return m_applied; }
    qint64 matching() const { return m_matching; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    /// The rows of another table, or of another run, are in.
    void loaded(bool hasOtherColumns);
    void failed(const decant::Error& error);

private:
    struct Fetched {
        RowsRead read;
        RowSet rows;
    };

    void want(int page) const;
    void fetchNext();
    void receive(int page, const Fetched& fetched);

    Workspace m_workspace;
    Id m_tableId = 0;
    Applied m_applied;
    RowRequest m_request;
    std::vector<Column> m_columns;
    qint64 m_matching = 0;
    bool m_isOutdated = false;
    QCache<int, RowSet> m_pages{50};
    mutable QList<int> m_wanted; ///< The most recent first.
    Task m_fetching;
};

} // namespace decant::ui
