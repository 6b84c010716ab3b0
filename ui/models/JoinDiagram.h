// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Recipe.h"

#include <QWidget>

namespace decant::ui {

/// Draws joined entities as boxes, with a line for each pair of fields. A click or an arrow key chooses a join.
class JoinDiagram : public QWidget {
    Q_OBJECT

public:
    JoinDiagram();

    void setJoins(const QString& firstName, const std::vector<Join>& joins, int chosen);

signals:
    void chose(int join);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Box {
        QString title;
        QStringList lines;
        int column = 0;
        QRect rect;
    };
    struct Wire {
        size_t from = 0;
        QString field;
        size_t to = 0;
        QString targetField;
        bool isOptional = false;
    };

    int lineHeight() const { return fontMetrics().height() + 5; }
    int heightOf(const Box& box, const QString& line) const;
    void arrange();
    void paintBox(QPainter& painter, const Box& box, bool isChosen) const;

    std::vector<Box> m_boxes;
    std::vector<Wire> m_wires;
    int m_chosen = -1;
};

} // namespace decant::ui
