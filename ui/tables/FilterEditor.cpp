// SPDX-License-Identifier: MIT
#include "ui/tables/FilterEditor.h"

#include "core/query/Encoded.h"
#include "core/workspace/Filters.h"
#include "ui/tables/LoadingForm.h"

namespace decant::ui {
namespace {

struct Trial {
    FilterReport report;
    RowSet rows;
};

Result<Trial> tryTable(const Workspace& workspace, const Extraction& draft, bool isSaved, const Cancel& cancel)
{
    const auto& [model, table] = draft;
    TRY_SET(const QString query, isSaved ? table.filter : inSourceFields(table.filter, table, model.entity));
    Trial trial;
    TRY_SET(trial.report, tryFilter(workspace, model.systemId, model.entity.locator, query, cancel));
    TRY_SET(const auto live, readLive(workspace, model.systemId, model.entity.locator,
                                      {.walks = table.inputs().filter(u"."), .query = query}, cancel));
    // A filter goes by the source's values, so those are shown, and not what the map makes of them.
    QStringList fields = table.inputs();
    fields.removeIf([&](const QString& field) { return !live->fields.contains(field); });
    TRY(showLive(*live, fields, trial.rows));
    return trial;
}

} // namespace

FilterEditor::FilterEditor(TableDraft& draft, const QString& id)
    : m_draft(draft),
      m_builder(new ConditionBuilder(id)),
      m_sent(mutedLabel({}, id + "Sent")),
      m_preview(new PreviewGrid(id + "Matches", tr("Matching rows")))
{
    m_sent->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_sent->setMinimumWidth(1);
    setLayout(column({m_builder, vanishedQuestion(id), m_sent, Grow{m_preview}}));
    connect(m_builder, &ConditionBuilder::edited, this, [this] { m_draft.set(&Table::filter, m_builder->text()); });
    connect(m_builder, &ConditionBuilder::settled, this, &FilterEditor::tryOut);
    connect(&draft, &TableDraft::loaded, this, [this] {
        m_builder->setText(m_draft.table().filter);
        tryOut();
    });
}

QWidget* FilterEditor::vanishedQuestion(const QString& id)
{
    QComboBox* answer = comboBox(id + "Vanished", vanishedCaptions());
    QWidget* question =
        panel(row({buddyLabel(tr("Rows fall out of this filter as time passes. What should become of them?"), answer),
                   answer, Stretch()}));
    connect(answer, &QComboBox::currentIndexChanged, this, [this](int index) {
        Loading loading = m_draft.table().loading;
        if (const auto wanted = static_cast<Loading::Vanished>(index);
            std::exchange(loading.vanished, wanted) != wanted)
            m_draft.set(&Table::loading, loading);
    });
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&m_draft, signal, this, [=, this] {
            question->setVisible(hasRelativeDate(m_draft.table().filter));
            answer->setCurrentIndex(static_cast<int>(m_draft.table().loading.vanished));
        });
    return question;
}

void FilterEditor::showEvent(QShowEvent*)
{
    tryOut();
}

void FilterEditor::tryOut()
{
    m_task.abandon();
    if (!isVisible() || m_draft.entity().locator.isEmpty())
        return;
    m_builder->setFields(m_draft.entity(), namesIn(m_draft.table().columns));
    m_builder->showCount(tr("Counting…"));
    m_task.start([workspace = m_draft.workspace(), draft = m_draft.extraction(), isSaved = m_draft.hasLoadedFilter()](
                     const Cancel& cancel) { return tryTable(workspace, draft, isSaved, cancel); },
                 [this](const Result<Trial>& trial) {
                     if (trial)
                         m_builder->showCount(trial->report.countText());
                     else
                         m_builder->showError(trial.error());
                     m_sent->setText(trial ? trial->report.sentText().left(600) : QString());
                     m_sent->setVisible(!m_sent->text().isEmpty());
                     m_preview->setPlaceholder(trial ? tr("No row matches.") : QString());
                     m_preview->setRows(trial ? trial->rows : RowSet());
                 });
}

} // namespace decant::ui
