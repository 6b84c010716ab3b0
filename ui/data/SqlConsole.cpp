// SPDX-License-Identifier: MIT
#include "ui/data/SqlConsole.h"

#include <QElapsedTimer>
#include <QShortcut>

namespace decant::ui {
namespace {

constexpr qint64 mostRows = 10'000;

struct Answered {
    RowSet rows;
    bool hasMore = false;
    double seconds = 0;
};

} // namespace

SqlConsole::SqlConsole(Workspace workspace) : m_workspace(std::move(workspace))
{
    QPushButton* start = primaryButton(tr("Run"), "sqlRun", "run");
    start->setToolTip(tr("Runs the selection, or else all (Ctrl+Return)."));
    m_edit->setPlaceholderText(
        tr("SELECT … FROM a table of the copy, or from live_ and a model's name to ask its source now"));
    m_rows->setPlaceholder(tr("The result shows here. Statements can only read."));
    QWidget* results = panel(column({row({Grow{m_summary}, start}), m_banner, Grow{m_rows}}));
    setLayout(column({splitter(Qt::Vertical, m_edit, 28, results, 72)}));
    connect(start, &QPushButton::clicked, this, &SqlConsole::run);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        new QShortcut(Qt::CTRL | key, this, this, &SqlConsole::run);
}

void SqlConsole::showEvent(QShowEvent*)
{
    m_edit->setFocus();
    m_listing.start([workspace = m_workspace](const Cancel&) { return sqlNames(workspace); },
                    [this](const Result<QHash<QString, QStringList>>& names) {
                        m_edit->setTables(names.value_or(QHash<QString, QStringList>()));
                    });
}

void SqlConsole::run()
{
    const QTextCursor cursor = m_edit->textCursor();
    const QString sql =
        cursor.hasSelection() ? cursor.selectedText().replace(QChar::ParagraphSeparator, u'\n') : m_edit->toPlainText();
    m_banner->sayBusy(tr("Running"), [this] { m_running.cancel(); });
    const auto work = [workspace = m_workspace, sql](const Cancel& cancel) -> Result<Answered> {
        QElapsedTimer timer;
        timer.start();
        Answered answer;
        TRY_SET(answer.hasMore, runSql(workspace, {sql, mostRows}, answer.rows, cancel));
        answer.seconds = static_cast<double>(timer.elapsed()) / 1000;
        return answer;
    };
    m_running.start(work, [this](Result<Answered>& answer) {
        m_banner->hide();
        m_summary->clear();
        m_rows->setPlaceholder(answer ? tr("No row matches.") : QString());
        if (answer)
            m_summary->setText((answer->hasMore ? tr("The first %1 rows, in %2") : tr("Rows: %1, in %2"))
                                   .arg(formatCount(std::ssize(answer->rows.rows)), formatSeconds(answer->seconds)));
        else
            m_banner->sayError(answer.error());
        m_rows->setRows(answer ? std::move(answer->rows) : RowSet());
    });
}

} // namespace decant::ui
