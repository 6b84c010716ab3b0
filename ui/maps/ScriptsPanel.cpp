// SPDX-License-Identifier: MIT
#include "ui/maps/ScriptsPanel.h"

#include "ui/maps/ColumnForm.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace decant::ui {

ScriptsPanel::ScriptsPanel(TableDraft& draft, const QString& id)
    : m_draft(draft),
      m_entries({{{},
                  [](const Entry& entry) {
                      const bool isEmpty = entry.code.trimmed().isEmpty();
                      return Look{.text = entry.name,
                                  .iconName = isEmpty ? u"add"_s : u"succeeded"_s,
                                  .iconTone = isEmpty ? Tone::Muted : Tone::Good};
                  }}}),
      m_list(new Grid(id + "Scripts", tr("Scripts"), &m_entries)),
      m_edit(new ScriptEdit(id + "EventScript", tr("Script")))
{
    m_list->horizontalHeader()->hide();
    setLayout(column({splitter(Qt::Horizontal, m_list, 20, panel(column({Grow{m_edit}, m_hint})), 80)}));
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ScriptsPanel::showChosen);
    connect(m_edit, &ScriptEdit::textChanged, this, &ScriptsPanel::store);
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&draft, signal, this, &ScriptsPanel::list);
}

void ScriptsPanel::showEvent(QShowEvent*)
{
    list();
}

void ScriptsPanel::list()
{
    if (!isVisible())
        return;
    const QStringList hints{
        tr("Runs once, before the rows. The other scripts see what it declares."),
        tr("Runs for each row, after its key. It has source, action and the stored row as target, and may set their "
           "values. ignore = true skips the row, reject(message) turns it down, and fail(message) ends the run."),
        tr("Runs for each row, with target as it will be stored. It may call reject, fail and log."),
        tr("Runs once, before the commit. With fail(message), the table stays as it was.")};
    const QStringList examples{"var total = 0;", "if (action === 'insert') ignore = true;", "total += 1;",
                               "log.info(total + ' rows');"};
    const Table& table = m_draft.table();
    std::vector<Entry> entries;
    entries.reserve(hints.size());
    for (int event = 0; event < hints.size(); ++event)
        entries.push_back({nameOf(static_cast<MapRules::Event>(event)),
                           hints[event],
                           examples[event],
                           {},
                           table.rules.scripts.at(event).code});
    // A column stays listed while its script is being typed anew.
    const Entry* chosen = m_isBusy ? m_entries.at(m_list->currentRow()) : nullptr;
    for (size_t i = 0; i < table.columns.size(); ++i)
        if (const Column& column = table.columns[i]; !column.script.isEmpty() || (chosen && chosen->column == i))
            entries.push_back({column.name,
                               tr("One expression over source, or statements that set answer."),
                               {},
                               i,
                               column.script.code});
    const int line = m_list->currentRow() < 0 ? static_cast<int>(MapRules::Event::Before) : m_list->currentRow();
    m_entries.setItems(std::move(entries));
    m_list->selectRow(std::min(line, m_entries.rowCount() - 1));
    showChosen();
}

void ScriptsPanel::showChosen()
{
    const Entry* entry = m_entries.at(m_list->currentRow());
    if (!entry || m_isBusy)
        return;
    const QScopedValueRollback busy(m_isBusy, true);
    m_hint->setText(entry->hint);
    m_edit->setPlaceholderText(entry->example);
    m_edit->setCode(entry->code);
    offerNames(*m_edit, m_draft);
}

void ScriptsPanel::store()
{
    const Entry* entry = m_entries.at(m_list->currentRow());
    if (!entry || m_isBusy)
        return;
    const QScopedValueRollback busy(m_isBusy, true);
    m_draft.change([this, column = entry->column](Table& table, const Entity&) {
        (column ? table.columns.at(*column).script : table.rules.scripts.at(m_list->currentRow())).code =
            m_edit->toPlainText();
        return Result<>();
    });
}

} // namespace decant::ui
