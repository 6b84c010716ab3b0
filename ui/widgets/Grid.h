// SPDX-License-Identifier: MIT
#pragma once

#include <QTableView>

namespace decant::ui {

/// The table view of every screen: rows of one height, and copying as tab-separated text.
class Grid : public QTableView {
public:
    enum class Style {
        List, ///< Whole rows are selected, and the last column takes the rest.
        Data, ///< Cells are selected, and rows are numbered.
    };

    Grid(const QString& id, const QString& accessibleName, QAbstractItemModel* model, Style style = Style::List);

    /// In characters, from the first column on.
    void setWidths(std::initializer_list<int> widths);
    /// Fits the columns to their headings and first rows.
    void fitColumns();
    /// Shown in the middle while there are no rows.
    void setPlaceholder(const QString& text);
    /// Its place in the cell's strip, or -1.
    int stripIconUnderMouse(const QModelIndex& index) const;

    int currentRow() const { return selectionModel()->hasSelection() ? currentIndex().row() : -1; }

    virtual void copySelection(bool withHeadings);

protected:
    /// Without the hidden ones.
    QList<int> sectionsIn(const QItemSelectionRange& range) const;
    QString headingsOf(const QList<int>& sections) const;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_placeholder;
};

} // namespace decant::ui
