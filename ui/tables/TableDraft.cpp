// SPDX-License-Identifier: MIT
#include "ui/tables/TableDraft.h"

#include "core/catalog/Drift.h"
#include "core/workspace/Related.h"

#include <QApplication>

namespace decant::ui {

TableDraft::TableDraft(Session& session) : m_session(session)
{
    connect(qApp, &QApplication::focusChanged, this, [this] { m_isTyping = false; });
}

void TableDraft::load(Extraction extraction)
{
    const bool keepsSample =
        m_sample && extraction.model.systemId == m_extraction.model.systemId && extraction.model.entity == entity();
    m_task.abandon();
    m_extraction = std::move(extraction);
    m_loadedFilter = table().filter;
    m_earlier.clear();
    m_undone.clear();
    m_isTyping = false;
    m_journal.clear();
    m_refusal.reset();
    if (!keepsSample)
        m_sample.reset();
    emit loaded();
    if (!keepsSample)
        readSample();
}

void TableDraft::readSample()
{
    m_sampleError.reset();
    LiveRequest request;
    for (const Field& field : entity().fields)
        if (field.isWalked() && !field.isLost)
            request.walks << field.name;
    m_sampling.start(
        [workspace = workspace(), model = m_extraction.model, request](const Cancel& cancel) {
            return readLive(workspace, model.systemId, model.entity.locator, request, cancel);
        },
        [this](const Result<std::shared_ptr<const LiveRows>>& rows) {
            m_sample = rows.value_or(nullptr);
            if (!rows)
                m_sampleError = rows.error();
            emit sampleChanged();
        });
    emit sampleChanged();
}

void TableDraft::change(const std::function<Result<>(Table&, const Entity&)>& apply)
{
    Table changedTable = table();
    m_journal.clear();
    m_refusal.reset();
    if (const Result<> applied = apply(changedTable, entity())) {
        remember(changedTable);
        m_extraction.table = std::move(changedTable);
    } else {
        m_refusal = applied.error();
    }
    emit changed();
}

void TableDraft::remember(const Table& next)
{
    constexpr size_t mostSteps = 200;
    if (next == table() || next.name != table().name)
        return;
    const QWidget* focus = QApplication::focusWidget();
    if (!std::exchange(m_isTyping, focus && (focus->inherits("QLineEdit") || focus->inherits("QPlainTextEdit"))))
        m_earlier.push_back(table());
    if (m_earlier.size() > mostSteps)
        m_earlier.pop_front();
    m_undone.clear();
}

void TableDraft::step(std::deque<Table>& from, std::deque<Table>& to)
{
    if (from.empty())
        return;
    from.back().name = table().name;
    to.push_back(std::exchange(m_extraction.table, std::move(from.back())));
    from.pop_back();
    m_isTyping = false;
    m_refusal.reset();
    emit changed();
}

void TableDraft::followReference(const QString& field)
{
    m_task.start([workspace = workspace(), model = m_extraction.model,
                  field](const Cancel& cancel) { return fieldsBehind(workspace, model, field, cancel); },
                 [this, field](const Result<std::vector<Field>>& behind) {
                     if (!behind) {
                         m_refusal = behind.error();
                         emit changed();
                         return;
                     }
                     for (const Field& each : *behind)
                         if (!findNamed(entity().fields, each.name))
                             m_extraction.model.entity.fields.push_back(each);
                     emit fieldsAdded(field);
                     readSample();
                 });
}

void TableDraft::wantJournal(const QString& field)
{
    m_journal = field;
    m_refusal.reset();
    emit changed();
}

void TableDraft::addJournal()
{
    m_task.start([workspace = workspace(), owner = m_extraction, field = std::exchange(m_journal, {})](
                     const Cancel& cancel) { return addJournalTable(workspace, owner, field, cancel); },
                 [this](const Result<Added>& added) { m_session.runAdded(added); });
    emit changed();
}

void TableDraft::report(Banner& banner)
{
    if (const Result<Table> valid = checked(table(), entity()); m_refusal || !valid) {
        banner.sayError(m_refusal ? *m_refusal : valid.error());
    } else if (!m_journal.isEmpty()) {
        banner.say(Tone::Muted,
                   tr("%1 is a journal: it has many entries for each row, so they go into a table of their own.")
                       .arg(m_journal));
        banner.offer(tr("Add %1_%2").arg(table().name, m_journal), [this] { addJournal(); });
    } else if (const FieldChanges changes = fieldChanges(table(), entity());
               !changes.isEmpty() && table().loading.drift == Loading::Drift::Stop) {
        banner.say(Tone::Warning, tr("Runs stop, since the source's fields have changed. %1").arg(changes.text()));
        banner.offer(tr("Accept the changes"), [this] {
            change([](Table& table, const Entity& entity) -> Result<> {
                TRY(followFields(table, entity));
                return {};
            });
        });
    } else if (m_sampleError) {
        banner.say(Tone::Warning, tr("There are no sample rows. %1").arg(m_sampleError->text()));
        banner.offer(tr("Try again"), [this] { readSample(); });
    } else {
        banner.hide();
    }
}

} // namespace decant::ui
