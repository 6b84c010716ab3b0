// SPDX-License-Identifier: MIT
#include "ui/widgets/Picker.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace decant::ui {

Picker::Picker(const QString& id, const QString& searchPrompt)
    : m_matches({{{}, [](const Entry& entry) { return entry.look; }}}),
      m_search(searchBox(id + "Search", searchPrompt)),
      m_list(new Grid(id, searchPrompt, &m_matches))
{
    m_list->horizontalHeader()->hide();
    m_list->setAlternatingRowColors(false);

    setLayout(column({m_search, Grow{m_list}}));
    setMinimumWidth(charWidths(22));
    connect(m_search, &QLineEdit::textChanged, this, &Picker::showMatches);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const Entry* entry = m_matches.at(m_list->selectionModel()->selectedRows().value(0).row());
        // Later, so that the click has ended before a question about unsaved changes opens.
        if (!m_updating && entry && entry->id != m_chosen && selectedIds().size() == 1)
            QMetaObject::invokeMethod(this, [this, id = entry->id] { emit picked(id); }, Qt::QueuedConnection);
    });
}

void Picker::setEntries(std::vector<Entry> entries)
{
    m_entries = std::move(entries);
    showMatches();
}

bool Picker::has(Id id) const
{
    return std::ranges::find(m_entries, id, &Entry::id) != m_entries.end();
}

void Picker::setChosen(Id id)
{
    const QScopedValueRollback updating(m_updating, true);
    const bool isAnother = std::exchange(m_chosen, id) != id;
    const int line = m_matches.rowOf(id);
    if (line < 0)
        m_list->clearSelection();
    else if (const std::vector<Id> selected = selectedIds();
             std::ranges::count(selected, id) == 0 && (selected.size() < 2 || isAnother))
        m_list->selectionModel()->setCurrentIndex(m_matches.index(line, 0), QItemSelectionModel::ClearAndSelect);
}

std::vector<Id> Picker::selectedIds() const
{
    std::vector<Id> ids;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows())
        ids.push_back(m_matches.at(index.row())->id);
    return ids;
}

void Picker::showMatches()
{
    std::vector<Entry> matches = m_entries;
    std::erase_if(matches, [&](const Entry& entry) { return !matchesSearch(m_search->text(), entry.look.text, {}); });
    m_matches.setItems(std::move(matches));
    m_list->setPlaceholder(m_entries.empty() ? QString() : tr("Nothing matches."));
    setChosen(m_chosen);
}

} // namespace decant::ui
