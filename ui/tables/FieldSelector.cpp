// SPDX-License-Identifier: MIT
#include "ui/tables/FieldSelector.h"

namespace decant::ui {

FieldSelector::FieldSelector(TableDraft& draft, const QString& id)
    : m_draft(draft),
      m_fields(draft),
      m_search(searchBox(id + "FieldSearch", tr("Search fields"))),
      m_list(new Grid(id + "FieldList", tr("Fields"), &m_fields)),
      m_summary(mutedLabel({}, id + "FieldSummary"))
{
    m_selectedOnly->setObjectName(id + "SelectedOnly");
    m_list->setWidths({25, 11, 9, 18, 16, 8});
    m_searchIndex->setObjectName(id + "SearchIndex");
    m_searchIndex->setToolTip(tr("Makes searching a large table quick. It takes room, and runs take a little longer."));
    m_list->setPlaceholder(tr("No field matches."));
    QPushButton* tick = button(tr("Tick all"), id + "TickAll");
    QPushButton* untick = button(tr("Untick all"), id + "UntickAll");
    QPushButton* up = iconButton(tr("Move up (Ctrl+Up)"), id + "MoveUp", "up");
    QPushButton* down = iconButton(tr("Move down (Ctrl+Down)"), id + "MoveDown", "down");
    QPushButton* follow = button(tr("Show the fields behind it"), id + "Follow", "next");
    follow->setToolTip(tr("Select a reference, to tick fields of the row that it leads to."));
    up->setShortcut(Qt::CTRL | Qt::Key_Up);
    down->setShortcut(Qt::CTRL | Qt::Key_Down);
    setLayout(column({row({Grow{m_search}, m_selectedOnly, tick, untick, up, down}), Grow{m_list},
                      row({Grow{m_summary}, m_searchIndex, follow})}));

    const auto filter = [=, this] {
        m_fields.setFilter(m_search->text(), m_selectedOnly->isChecked());
        tick->setText(m_search->text().isEmpty() ? tr("Tick all") : tr("Tick all matches"));
        untick->setText(m_search->text().isEmpty() ? tr("Untick all") : tr("Untick all matches"));
    };
    connect(m_search, &QLineEdit::textChanged, this, filter);
    connect(m_selectedOnly, &QCheckBox::toggled, this, filter);
    const auto updateFollow = [=, this] {
        const Field* field = m_fields.at(m_list->currentRow());
        follow->setVisible(m_draft.entity().isOnInstance);
        follow->setEnabled(field && !field->reference.isEmpty());
    };
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, updateFollow);
    connect(&m_fields, &FieldsModel::modelReset, this, updateFollow);
    connect(&draft, &TableDraft::loaded, this, updateFollow);
    connect(follow, &QPushButton::clicked, this,
            [this] { m_draft.followReference(m_fields.at(m_list->currentRow())->name); });
    connect(&draft, &TableDraft::fieldsAdded, this, [this](const QString& reference) {
        m_selectedOnly->setChecked(false);
        m_list->scrollTo(m_fields.index(static_cast<int>(namesIn(m_fields.items()).indexOf(reference)), 0),
                         Grid::PositionAtTop);
    });
    connect(m_searchIndex, &QCheckBox::clicked, this, [this](bool isOn) { m_draft.set(&Table::hasSearchIndex, isOn); });
    connect(tick, &QPushButton::clicked, this, [this] { m_fields.tickListed(true); });
    connect(untick, &QPushButton::clicked, this, [this] { m_fields.tickListed(false); });
    connect(up, &QPushButton::clicked, this, [this] { moveCurrent(-1); });
    connect(down, &QPushButton::clicked, this, [this] { moveCurrent(1); });
    connect(&draft, &TableDraft::loaded, m_search, &QLineEdit::clear);
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed, &TableDraft::sampleChanged})
        connect(&draft, signal, this, &FieldSelector::summarize);
}

void FieldSelector::moveCurrent(int step)
{
    if (const int line = m_list->currentRow(); m_fields.move(line, step))
        m_list->selectRow(line + step);
}

void FieldSelector::summarize()
{
    QString text = tr("%1 of %2 fields selected.")
                       .arg(formatCount(m_fields.selectedCount()), formatCount(std::ssize(m_draft.entity().fields)));
    if (m_draft.isSampling())
        text += u' ' + tr("Reading sample rows…");
    else if (m_draft.sample())
        text += u' ' + tr("Filled and sample values are from the first %1 rows.").arg(m_draft.sample()->size());
    m_summary->setText(text);
    m_searchIndex->setChecked(m_draft.table().hasSearchIndex);
}

} // namespace decant::ui
