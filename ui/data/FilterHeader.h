// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/Browsable.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTimer>

namespace decant::ui {

/// Column headings, each with a box for a filter below it. A box is made when its column first comes into view.
class FilterHeader : public QHeaderView {
    Q_OBJECT

public:
    FilterHeader();

    void setFields(const decant::Shape& shape);
    /// By column. Emits nothing.
    void setTexts(const QHash<QString, QString>& texts);
    void placeBoxes();
    /// The nearest to the present one.
    int offsetThatShows(int section) const;

signals:
    /// The user has paused, or pressed Enter.
    void typed(const QString& column, const QString& text);
    void wantsInView(int section);

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    void updateGeometries() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit* boxOf(int section);
    void handIn();
    bool focusNeighbour(int section, int step);
    void offerForms();

    int m_captionHeight;
    std::vector<Field> m_fields;
    QHash<QString, QString> m_texts;
    QHash<int, QLineEdit*> m_boxes;
    int m_edited = -1; ///< The section whose text is not handed in yet.
    QAction* m_forms;  ///< In the box that last had the focus.
    QTimer m_typing;
};

} // namespace decant::ui
