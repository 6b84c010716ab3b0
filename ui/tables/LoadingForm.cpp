// SPDX-License-Identifier: MIT
#include "ui/tables/LoadingForm.h"

#include "core/workspace/Records.h"

namespace decant::ui {

QStringList vanishedCaptions()
{
    return {tr("Remove them"), tr("Mark them with _deleted_at"), tr("Keep them, as the source archives")};
}

LoadingForm::LoadingForm(TableDraft& draft) : m_draft(draft)
{
    addChanges();
    addKeeping();
    const auto differs = [this] {
        return m_loading != m_draft.table().loading || m_restDays != m_draft.table().restDays;
    };
    connect(&draft, &TableDraft::loaded, this, &LoadingForm::load);
    connect(&draft, &TableDraft::changed, this, [this, differs] {
        if (differs())
            load();
    });
    connect(this, &Form::edited, this, [this, differs] {
        if (!differs())
            return;
        m_draft.change([this](Table& table, const Entity&) {
            table.loading = m_loading;
            table.restDays = m_restDays;
            return Result<>();
        });
    });
}

void LoadingForm::load()
{
    m_loading = m_draft.table().loading;
    m_restDays = m_draft.table().restDays;
    reload();
}

void LoadingForm::addChanges()
{
    const auto isDelta = [this] { return loadsDeltas(m_draft.table(), m_loading, m_draft.entity()); };
    const auto isByField = [this, isDelta] { return isDelta() && !m_loading.usesDeltaLinks(m_draft.entity()); };
    addSection(tr("Changes"));
    addRow(tr("Find them by"), changeField());
    addRow(tr("Time of day"), timeField(), [this] {
        const Field* field = findNamed(m_draft.entity().fields, m_loading.changeField);
        return m_loading.tracksChanges && field && (field->type == FieldType::Date || field->length == 8);
    });
    addRow(tr("Overlap"),
           hinted(number("loadingOverlap", m_loading.overlapSeconds, 0, Loading::longestOverlap, tr(" s")),
                  tr("Catches rows that the source commits late.")),
           isByField);
    addRow(tr("Sweep every"),
           hinted(period("loadingSweep", m_loading.sweepHours, Loading::mostDaysApart * 24, tr(" h"), tr("Never")),
                  tr("Compares all keys and stamps, for backdated or hidden rows.")),
           isDelta);
    addRow(tr("Full load every"),
           hinted(period("loadingFull", m_loading.fullLoadDays, Loading::mostDaysApart, tr(" days"), tr("Never")),
                  tr("For values that change without a new stamp.")),
           isDelta);
    addRow(tr("Vanished rows"), choice("loadingVanished", m_loading.vanished, vanishedCaptions()));
    addRow(tr("Delete limit"),
           hinted(number("tableDeleteLimit", m_loading.deleteLimitPercent, 0, 100, tr("%")),
                  tr("A run that would delete more, and over 100 rows, stops and asks.")),
           [this] { return m_loading.vanished != Loading::Vanished::Keep; });
    addRow(tr("New fields"), choice("loadingDrift", m_loading.drift,
                                    {tr("Add them when all fields are selected"), tr("Add them"), tr("Ignore them"),
                                     tr("Stop at any change of the fields")}));
    addRow(tr("Rest for"), hinted(number("tableRest", m_restDays, 0, 365, tr(" days")),
                                  tr("For so long after a run, \"Run all\" leaves this table out.")));
}

void LoadingForm::addKeeping()
{
    addSection(tr("What is kept"));
    addRow(tr("History"), flag("loadingHistory", m_loading.keepsHistory, tr("Keep every version of every row")));
    addRow(tr("Raw landing"),
           flag("loadingRaw", m_loading.keepsRaw, tr("Keep what the source sends, for replays and audits")));
    addRow(tr("Keep it for"),
           hinted(period("loadingRawDays", m_loading.rawDays, Loading::mostRawDays, tr(" days"), tr("Ever")),
                  tr("And always back to the last full load.")),
           [this] { return m_loading.keepsRaw; });
    addRow(tr("Then move it to"),
           file("loadingArchive", m_loading.archiveFolder, tr("An archive folder. Without one it is deleted."),
                QFileDialog::Directory),
           [this] { return m_loading.keepsRaw && m_loading.rawDays > 0; });
}

QSpinBox* LoadingForm::period(const QString& id, int& member, int highest, const QString& suffix, const QString& zero)
{
    QSpinBox* spin = number(id, member, 0, highest, suffix);
    spin->setSpecialValueText(zero);
    return spin;
}

QComboBox* LoadingForm::changeField()
{
    QComboBox* combo = comboBox("loadingField", {});
    connect(combo, &QComboBox::currentIndexChanged, this, [this, combo] {
        if (isLoading())
            return;
        m_loading.tracksChanges = combo->currentData().isValid();
        m_loading.changeTimeField.clear();
        set(m_loading.changeField, combo->currentData().toString());
    });
    onLoad([this, combo] {
        const Entity& entity = m_draft.entity();
        combo->clear();
        combo->addItem(tr("Nothing: read all rows each time"));
        const QString usual =
            entity.offersDeltaLinks ? tr("The service's delta link") : Loading().changeFields(entity).join(" + ");
        if (loadsDeltas(m_draft.table(), {}, entity))
            combo->addItem(tr("%1, as the metadata says").arg(usual), u""_s);
        for (const Field& field : entity.fields)
            if (canBeChangeField(field, entity) && loadsDeltas(m_draft.table(), {.changeField = field.name}, entity))
                combo->addItem(u"%1 (%2)"_s.arg(field.label, field.name), field.name);
        combo->setCurrentIndex(m_loading.tracksChanges ? std::max(combo->findData(m_loading.changeField), 0) : 0);
    });
    return combo;
}

QComboBox* LoadingForm::timeField()
{
    QComboBox* combo = comboBox("loadingTimeField", {});
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, combo] { set(m_loading.changeTimeField, combo->currentData().toString()); });
    onLoad([this, combo] {
        combo->clear();
        combo->addItem(tr("None"));
        for (const Field& field : m_draft.entity().fields)
            if (canBeChangeTimeField(field))
                combo->addItem(u"%1 (%2)"_s.arg(field.label, field.name), field.name);
        combo->setCurrentIndex(std::max(combo->findData(m_loading.changeTimeField), 0));
    });
    return combo;
}

} // namespace decant::ui
