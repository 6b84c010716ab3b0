// SPDX-License-Identifier: MIT
#include "ui/widgets/CodeEdit.h"

#include "ui/widgets/Parts.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFontDatabase>
#include <QPainter>
#include <QScrollBar>
#include <QStringListModel>
#include <QSyntaxHighlighter>

namespace decant::ui {
namespace {

class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, QRegularExpression tokens)
        : QSyntaxHighlighter(document), m_tokens(std::move(tokens))
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        constexpr std::array tones{Tone::Muted, Tone::Good, Tone::Warning, Tone::Accent, Tone::Plain};
        // A comment that is still open goes on in this line.
        const QString open = previousBlockState() == 1 ? u"/*"_s : QString();
        setCurrentBlockState(0);
        for (const QRegularExpressionMatch& match : m_tokens.globalMatch(open + line)) {
            QTextCharFormat format;
            const Tone tone = tones.at(match.lastCapturedIndex() - 1);
            format.setForeground(colorOf(tone));
            format.setFontWeight(tone == Tone::Plain ? QFont::Bold : QFont::Normal);
            const qsizetype start = std::max<qsizetype>(match.capturedStart() - open.size(), 0);
            setFormat(static_cast<int>(start), static_cast<int>(match.capturedEnd() - open.size() - start), format);
            setCurrentBlockState(match.capturedView().startsWith(u"/*") && !match.capturedView().endsWith(u"*/") ? 1
                                                                                                                 : 0);
        }
    }

private:
    QRegularExpression m_tokens;
};

} // namespace

CodeEdit::CodeEdit(const QString& id, const QString& accessibleName, const QRegularExpression& tokens)
    : m_offered(new QStringListModel(this)), m_completer(new QCompleter(m_offered, this))
{
    setObjectName(id);
    setAccessibleName(accessibleName);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabChangesFocus(true);
    setViewportMargins(charWidths(4), 0, 0, 0);
    new Highlighter(document(), tokens);
    m_numbers->installEventFilter(this);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setFilterMode(Qt::MatchContains);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &CodeEdit::complete);
    connect(this, &QPlainTextEdit::updateRequest, m_numbers, qOverload<>(&QWidget::update));
}

void CodeEdit::setCode(const QString& code)
{
    if (code != toPlainText())
        setPlainText(code);
}

void CodeEdit::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isReturn = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (m_completer->popup()->isVisible() && (isReturn || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // For the completer.
        return;
    }
    if (isReturn) {
        static const QRegularExpression indent(u"^ *"_s);
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText(u'\n' + indent.match(line).captured() + (line.endsWith(u'{') ? u"    "_s : QString()));
        ensureCursorVisible();
        return;
    }
    if (key != Qt::Key_Space || event->modifiers() != Qt::ControlModifier)
        QPlainTextEdit::keyPressEvent(event);
    if (!event->text().isEmpty() || key == Qt::Key_Space || m_completer->popup()->isVisible())
        offerNames();
}

/// Captures the object before a dot, and the word that ends at the cursor.
QRegularExpressionMatch CodeEdit::typedName() const
{
    static const QRegularExpression name(uR"((?<!\w)(?:(\w+)\.)?(\w*)$)"_s,
                                         QRegularExpression::UseUnicodePropertiesOption);
    return name.match(textCursor().block().text().left(textCursor().positionInBlock()));
}

void CodeEdit::offerNames()
{
    const QRegularExpressionMatch typed = typedName();
    QStringList names = namesFor(typed.captured(1), typed.captured(2));
    std::ranges::stable_partition(
        names, [&](const QString& name) { return name.startsWith(typed.captured(2), Qt::CaseInsensitive); });
    m_offered->setStringList(names.contains(typed.captured(2)) ? QStringList() : names);
    m_completer->setCompletionPrefix(typed.captured(2));
    QAbstractItemView* popup = m_completer->popup();
    if (m_completer->completionCount() == 0) {
        popup->hide();
        return;
    }
    QRect place = cursorRect().translated(viewport()->pos());
    place.setWidth(popup->sizeHintForColumn(0) + popup->verticalScrollBar()->sizeHint().width() + charWidths(2));
    m_completer->complete(place);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void CodeEdit::complete(const QString& name)
{
    const QRegularExpressionMatch typed = typedName();
    const bool followsDot = typed.hasCaptured(1);
    QTextCursor cursor = textCursor();
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                        static_cast<int>(typed.capturedLength(2)) + (followsDot ? 1 : 0));
    cursor.insertText(spelled(name, followsDot));
    setTextCursor(cursor);
}

bool CodeEdit::focusNextPrevChild(bool next)
{
    return !m_completer->popup()->isVisible() && QPlainTextEdit::focusNextPrevChild(next);
}

void CodeEdit::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    m_numbers->setGeometry(contentsRect().left(), contentsRect().top(), viewportMargins().left(),
                           contentsRect().height());
}

bool CodeEdit::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_numbers && event->type() == QEvent::Paint)
        paintNumbers();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEdit::paintNumbers()
{
    QPainter painter(m_numbers);
    painter.setPen(colorOf(Tone::Muted));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > height())
            break;
        painter.drawText(QRectF(0, top, m_numbers->width() - 6, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace decant::ui
