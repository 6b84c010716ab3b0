// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Look.h"

#include <QAbstractTableModel>

#include <functional>

namespace decant::ui {

/// Shows a list of values, with a function for each column.
template <class Item>
class ListModel : public QAbstractTableModel {
public:
    struct Heading {
        QString title;
        std::function<Look(const Item&)> look;
        bool alignRight = false;
    };

    explicit ListModel(std::vector<Heading> headings) : m_headings(std::move(headings)) {}

    const std::vector<Item>& items() const { return m_items; }
    const Item* at(int row) const { return row >= 0 && row < rowCount() ? &m_items[row] : nullptr; }

    /// The row of the item with this id, or -1.
    int rowOf(Id id) const
    {
        const auto found = std::ranges::find(m_items, id, &Item::id);
        return found == m_items.end() ? -1 : static_cast<int>(found - m_items.begin());
    }

    /// With as many items as before, views keep their place and selection.
    void setItems(std::vector<Item> items)
    {
        if (items.size() != m_items.size() || items.empty()) {
            beginResetModel();
            m_items = std::move(items);
            endResetModel();
            return;
        }
        m_items = std::move(items);
        refresh();
    }

    /// For when something that the columns show has changed outside the items.
    void refresh()
    {
        if (!m_items.empty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_items.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        return index.isValid() ? m_headings[index.column()].look(m_items[index.row()]).data(role) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || section >= columnCount())
            return {};
        return Look{.text = m_headings[section].title, .alignRight = m_headings[section].alignRight}.data(role);
    }

private:
    std::vector<Heading> m_headings;
    std::vector<Item> m_items;
};

} // namespace decant::ui
