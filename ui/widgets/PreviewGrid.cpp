// SPDX-License-Identifier: MIT
#include "ui/widgets/PreviewGrid.h"

namespace decant::ui {

class PreviewGrid::Rows : public QAbstractTableModel {
public:
    void set(RowSet rows)
    {
        beginResetModel();
        m_set = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_set.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_set.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        return valueLook(m_set.rows[index.row()][index.column()], m_set.columns[index.column()].type).data(role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || section >= columnCount({}))
            return QAbstractTableModel::headerData(section, orientation, role);
        return columnHeader(m_set.columns[section], role);
    }

private:
    RowSet m_set;
};

PreviewGrid::PreviewGrid(const QString& id, const QString& accessibleName)
    : Grid(id, accessibleName, new Rows, Style::Data)
{
    model()->setParent(this);
}

void PreviewGrid::setRows(RowSet rows)
{
    static_cast<Rows*>(model())->set(std::move(rows));
    fitColumns();
}

} // namespace decant::ui
