// SPDX-License-Identifier: MIT
#include "ui/models/JoinDiagram.h"

#include "core/workspace/Recipes.h"
#include "ui/widgets/Parts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace decant::ui {

namespace {

constexpr int margin = 8;

} // namespace

JoinDiagram::JoinDiagram()
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Joins"));
}

void JoinDiagram::setJoins(const QString& firstName, const std::vector<Join>& joins, int chosen)
{
    m_chosen = chosen;
    m_boxes = {{firstName}};
    m_wires.clear();
    QStringList sentences;
    for (const Join& join : joins) {
        const QString name =
            leadingCall(join.entity) ? leadingCall(join.entity)->result : join.entity.section(u'/', -1);
        Box box{(join.kind == Join::Kind::Left ? tr("%1, left join") : tr("%1, inner join"))
                    .arg(name.endsWith(join.alias) ? join.alias : u"%1 (%2)"_s.arg(join.alias, name)),
                join.targetFields, 1};
        for (qsizetype i = 0; i < join.fields.size(); ++i) {
            Wire wire{0, join.fields[i], m_boxes.size(), join.targetFields[i], join.kind == Join::Kind::Left};
            for (size_t earlier = 0; earlier + 1 < m_boxes.size(); ++earlier)
                if (const QString start = joins[earlier].alias + u'_'; join.fields[i].startsWith(start))
                    std::tie(wire.from, wire.field) = std::pair(earlier + 1, join.fields[i].sliced(start.size()));
            m_boxes[wire.from].lines << wire.field;
            m_boxes[wire.from].lines.removeDuplicates();
            box.column = std::max(box.column, m_boxes[wire.from].column + 1);
            m_wires.push_back(wire);
        }
        if (!join.filter.isEmpty())
            box.lines << join.filter;
        m_boxes.push_back(box);
        sentences << tr("%1 on %2").arg(box.title, pairsOf(join));
    }
    setAccessibleDescription(sentences.join("; "));
    arrange();
    update();
}

void JoinDiagram::arrange()
{
    QRect all;
    for (int column = 0, left = margin; column < std::ssize(m_boxes); ++column) {
        int width = charWidths(12);
        for (const Box& box : m_boxes)
            for (const QString& line :
                 box.column == column ? box.lines + QStringList{box.title + u"  "_s} : QStringList())
                width = std::clamp(fontMetrics().horizontalAdvance(line) + (3 * margin), width, charWidths(36));
        int top = margin;
        for (Box& box : m_boxes) {
            if (box.column != column)
                continue;
            box.rect = {left, top, width, (lineHeight() * static_cast<int>(box.lines.size() + 1)) + 4};
            top = box.rect.bottom() + margin;
            all |= box.rect;
        }
        left += width + charWidths(8);
    }
    setMinimumSize(all.right() + margin, all.bottom() + margin);
}

int JoinDiagram::heightOf(const Box& box, const QString& line) const
{
    return box.rect.top() + (lineHeight() * static_cast<int>(box.lines.indexOf(line) + 1)) + (lineHeight() / 2) + 2;
}

void JoinDiagram::paintBox(QPainter& painter, const Box& box, bool isChosen) const
{
    painter.setPen(QPen(isChosen ? colorOf(Tone::Accent) : palette().mid().color(), isChosen ? 1.5 : 1));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(box.rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    QRect line(box.rect.left() + margin, box.rect.top() + 2, box.rect.width() - (2 * margin), lineHeight());
    for (const QString& text : QStringList{box.title} + box.lines) {
        const bool isTitle = line.top() == box.rect.top() + 2;
        painter.setPen(colorOf(isTitle ? Tone::Accent : Tone::Plain));
        painter.drawText(line, Qt::AlignVCenter, fontMetrics().elidedText(text, Qt::ElideMiddle, line.width()));
        line.translate(0, lineHeight());
    }
}

void JoinDiagram::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Wire& wire : m_wires) {
        const QPointF start(m_boxes[wire.from].rect.right(), heightOf(m_boxes[wire.from], wire.field));
        const QPointF end(m_boxes[wire.to].rect.left(), heightOf(m_boxes[wire.to], wire.targetField));
        QPainterPath path(start);
        const qreal middle = (start.x() + end.x()) / 2;
        path.cubicTo({middle, start.y()}, {middle, end.y()}, end);
        painter.strokePath(path, QPen(colorOf(Tone::Muted), 1.4, wire.isOptional ? Qt::DashLine : Qt::SolidLine));
    }
    for (size_t place = 0; place < m_boxes.size(); ++place)
        paintBox(painter, m_boxes[place], place > 0 && std::cmp_equal(place - 1, m_chosen));
}

void JoinDiagram::mousePressEvent(QMouseEvent* event)
{
    for (size_t place = 1; place < m_boxes.size(); ++place)
        if (m_boxes[place].rect.contains(event->pos()))
            emit chose(static_cast<int>(place) - 1);
}

void JoinDiagram::keyPressEvent(QKeyEvent* event)
{
    const int next = m_chosen + (event->key() == Qt::Key_Down ? 1 : 0) - (event->key() == Qt::Key_Up ? 1 : 0);
    if (next != m_chosen && next >= 0 && next + 1 < std::ssize(m_boxes))
        emit chose(next);
    else
        QWidget::keyPressEvent(event);
}

} // namespace decant::ui
