// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Parts.h"

#include <QStackedWidget>

namespace decant::ui {

/// Shows its content or, while there is none, what to do next.
class EmptyState : public QStackedWidget {
public:
    struct Invitation {
        QString iconName;
        QString title;
        QString text;
        QList<QPushButton*> buttons;
    };

    EmptyState(QWidget* content, const Invitation& invitation);

    void setEmpty(bool empty) { setCurrentIndex(empty ? 1 : 0); }
};

} // namespace decant::ui
