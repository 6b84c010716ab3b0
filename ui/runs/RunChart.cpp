// SPDX-License-Identifier: MIT
#include "ui/runs/RunChart.h"

#include "ui/widgets/Look.h"
#include "ui/widgets/Parts.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace decant::ui {
namespace {

double valueOf(const Run& run, int measure)
{
    return measure == 0 ? run.seconds : static_cast<double>(run.counts.read);
}

} // namespace

RunChart::RunChart()
{
    setObjectName("runChart");
    setAccessibleName(tr("Chart of duration and rows over time"));
    setMouseTracking(true);
}

void RunChart::setRuns(std::vector<Run> runs, Id chosenId)
{
    m_runs = std::move(runs);
    m_chosenId = chosenId;
    if (!m_runs.empty()) {
        const auto [first, last] = std::ranges::minmax_element(m_runs, {}, &Run::started);
        m_from = first->started;
        m_until = last->started;
    }
    update();
}

QRect RunChart::plot(int measure) const
{
    const int line = fontMetrics().height();
    const int each = (height() - line * 2) / 2;
    return {charWidths(20), line / 2 + measure * each, width() - charWidths(22), each - line / 2};
}

double RunChart::xOf(const Run& run) const
{
    const QRect area = plot(0).adjusted(8, 0, -8, 0);
    const auto span = static_cast<double>(m_from.msecsTo(m_until));
    return area.left() + area.width() * (span > 0 ? static_cast<double>(m_from.msecsTo(run.started)) / span : 0.5);
}

const Run* RunChart::nearest(double x) const
{
    const auto found = std::ranges::min_element(m_runs, {}, [&](const Run& run) { return std::abs(xOf(run) - x); });
    return found == m_runs.end() ? nullptr : &*found;
}

void RunChart::paintEvent(QPaintEvent*)
{
    if (m_runs.empty())
        return;
    QPainter painter(this);
    const double barWidth = std::clamp(plot(0).width() / 2.0 / static_cast<double>(m_runs.size()), 2.0, 10.0);
    for (const int measure : {0, 1}) {
        const QRect area = plot(measure);
        const Run& highest =
            *std::ranges::max_element(m_runs, {}, [&](const Run& run) { return valueOf(run, measure); });
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawLine(area.bottomLeft(), area.bottomRight());
        painter.setPen(colorOf(Tone::Muted));
        painter.drawText(QRect(0, area.top(), area.left() - 8, area.height()), Qt::AlignVCenter,
                         measure == 0 ? tr("Duration\nup to %1").arg(formatSeconds(highest.seconds))
                                      : tr("Rows read\nup to %1").arg(formatCount(highest.counts.read)));
        for (const Run& run : m_runs) {
            const double tall =
                std::max(2.0, area.height() * valueOf(run, measure) / std::max(valueOf(highest, measure), 1e-9));
            QColor color = colorOf(run.id == m_chosenId ? Tone::Accent : Tone::Muted);
            color.setAlpha(run.id == m_chosenId ? 255 : 130);
            painter.fillRect(QRectF(xOf(run) - barWidth / 2, area.bottom() - tall, barWidth, tall), color);
            if (measure == 0 && !run.error.isEmpty())
                icon("failed", Tone::Bad).paint(&painter, qRound(xOf(run)) - 7, area.bottom() - 16, 14, 14);
        }
    }
    const QRect axis(plot(1).left(), plot(1).bottom() + 4, plot(1).width(), fontMetrics().height());
    painter.drawText(axis, Qt::AlignLeft, formatInstant(m_from));
    painter.drawText(axis, Qt::AlignRight, formatInstant(m_until));
}

void RunChart::mousePressEvent(QMouseEvent* event)
{
    if (const Run* run = nearest(event->position().x()))
        emit picked(run->id);
}

void RunChart::mouseMoveEvent(QMouseEvent* event)
{
    if (const Run* run = nearest(event->position().x()))
        QToolTip::showText(
            event->globalPosition().toPoint(),
            plainToolTip(tr("Run %1, %2: %3\n%4, %5 rows read")
                             .arg(QString::number(run->id), formatInstant(run->started), statusLook(*run).text,
                                  formatSeconds(run->seconds), formatCount(run->counts.read))),
            this);
}

} // namespace decant::ui
