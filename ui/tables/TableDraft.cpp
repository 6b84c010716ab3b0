// SPDX-License-Identifier: MIT
#include "ui/tables/TableDraft.h"

namespace decant::ui {

void TableDraft::load(Extraction extraction)
{
    const bool keepsSample =
        m_sample && extraction.model.systemId == m_extraction.model.systemId && extraction.model.entity == entity();
    m_extraction = std::move(extraction);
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
    m_sampling.start(
        [workspace = m_workspace, model = m_extraction.model](const Cancel& cancel) {
            return readLive(workspace, model.systemId, model.entity.locator, {}, LiveRows::usualCount, cancel);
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
    m_refusal.reset();
    if (const Result<> applied = apply(changedTable, entity()))
        m_extraction.table = std::move(changedTable);
    else
        m_refusal = applied.error();
    emit changed();
}

void TableDraft::report(Banner& banner)
{
    if (const Result<Table> valid = checked(table(), entity()); m_refusal || !valid) {
        banner.sayError(m_refusal ? *m_refusal : valid.error());
    } else if (m_sampleError) {
        banner.say(Tone::Warning, tr("There are no sample rows. %1").arg(m_sampleError->text()));
        banner.offer(tr("Try again"), [this] { readSample(); });
    } else {
        banner.hide();
    }
}

} // namespace decant::ui
