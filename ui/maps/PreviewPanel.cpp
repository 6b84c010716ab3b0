// SPDX-License-Identifier: MIT
#include "ui/maps/PreviewPanel.h"

#include "core/catalog/Mentions.h"

#include <QScrollBar>

namespace decant::ui {

PreviewPanel::PreviewPanel(TableDraft& draft, const QString& id)
    : m_draft(draft),
      m_source(new PreviewGrid(id + "Source", tr("Source rows"))),
      m_result(new PreviewGrid(id + "Result", tr("Result rows"))),
      m_advice(new Banner(id + "MapAdvice")),
      m_log(mutedLabel({}, id + "MapLog"))
{
    for (QLabel* note : {m_size, m_log}) {
        note->setWordWrap(false);
        note->setMinimumWidth(1);
    }
    for (PreviewGrid* grid : {m_source, m_result})
        grid->setHorizontalScrollMode(Grid::ScrollPerItem); // So that revealing a column cuts no other's start off.
    QWidget* sides =
        splitter(Qt::Horizontal, panel(column({row({heading(tr("Source")), Grow{m_size}}), Grow{m_source}})), 1,
                 panel(column({row({heading(tr("Result")), Grow{m_log}}), Grow{m_result}})), 1);
    setLayout(column({Grow{sides}, m_advice}));

    connect(m_source->verticalScrollBar(), &QScrollBar::valueChanged, m_result->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_result->verticalScrollBar(), &QScrollBar::valueChanged, m_source->verticalScrollBar(),
            &QScrollBar::setValue);
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(200));
    connect(&m_pause, &QTimer::timeout, this, &PreviewPanel::start);
    connect(&draft, &TableDraft::changed, &m_pause, qOverload<>(&QTimer::start));
    connect(&draft, &TableDraft::sampleChanged, this, &PreviewPanel::start);
    connect(&draft, &TableDraft::loaded, this, [this] {
        present(MapPreview());
        start();
    });
}

void PreviewPanel::showEvent(QShowEvent*)
{
    start();
}

void PreviewPanel::start()
{
    m_mapping.abandon();
    if (!isVisible())
        return;
    if (!m_draft.sample()) {
        present(MapPreview());
        return;
    }
    m_log->setText(tr("Trying the map…"));
    m_mapping.start([workspace = m_draft.workspace(), extraction = m_draft.extraction(), sample = m_draft.sample()](
                        const Cancel& cancel) { return previewMap(workspace, extraction, *sample, cancel); },
                    [this](const Result<MapPreview>& preview) { present(preview); });
}

void PreviewPanel::present(const Result<MapPreview>& preview)
{
    m_result->setEnabled(preview.has_value());
    if (!preview) {
        m_log->clear();
        // The page's own banner says what is wrong with a definition.
        m_advice->say(Tone::Bad, checked(m_draft.table(), m_draft.entity()) ? preview.error().text() : QString());
        return;
    }
    if (!m_draft.table().hasKey() && m_draft.entity().key.isEmpty() && preview->text().isEmpty())
        m_advice->say(Tone::Warning, tr("The source declares no key. Tick the columns that tell rows apart, or each "
                                        "run replaces the table whole."));
    else
        m_advice->say(preview->fails() ? Tone::Bad : Tone::Warning, preview->text());
    m_size->setText(preview->source.rows.empty() ? QString()
                                                 : tr("The first %1 rows").arg(preview->source.rows.size()));
    m_log->setText(preview->log.isEmpty() ? QString() : preview->log.last().simplified());
    m_log->setToolTip(plainToolTip(preview->log.mid(0, 30).join(u'\n')));
    m_sourceFields = namesIn(preview->source.columns);
    const int top = m_result->verticalScrollBar()->value();
    for (const auto& [grid, rows] : {std::pair(m_source, &preview->source), std::pair(m_result, &preview->result)}) {
        grid->setPlaceholder(m_draft.isSampling() ? tr("Reading from the source…") : tr("No sample rows."));
        grid->setRows(*rows);
    }
    m_result->verticalScrollBar()->setValue(top);
    reveal(m_line);
}

void PreviewPanel::reveal(int line)
{
    m_line = line;
    const std::vector<Column>& columns = m_draft.table().columns;
    if (line < 0 || line >= std::ssize(columns))
        return;
    const QString input = mentionsOf(u"source"_s, columns[line].script.code).namesInCode.value(0, columns[line].field);
    const auto field = static_cast<int>(m_sourceFields.indexOf(input));
    for (const auto& [grid, section] : {std::pair(m_source, field), std::pair(m_result, line)}) {
        grid->clearSelection();
        grid->selectColumn(section);
        grid->scrollTo(grid->model()->index(std::max(grid->rowAt(0), 0), section));
    }
}

} // namespace decant::ui
