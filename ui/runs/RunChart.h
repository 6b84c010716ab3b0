// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"

#include <QWidget>

namespace decant::ui {

/// Duration and rows read over time, one above the other, with a bar for each run. The list of runs is its table.
class RunChart : public QWidget {
    Q_OBJECT

public:
    RunChart();

    /// Newest first.
    void setRuns(std::vector<Run> runs, Id chosenId);

signals:
    void picked(decant::Id runId);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Where the bars of the first or the second measure go.
    QRect plot(int measure) const;
    double xOf(const Run& run) const;
    const Run* nearest(double x) const;

    std::vector<Run> m_runs;
    Id m_chosenId = 0;
    QDateTime m_from;
    QDateTime m_until;
};

} // namespace decant::ui
