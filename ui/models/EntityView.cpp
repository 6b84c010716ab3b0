// SPDX-License-Identifier: MIT
#include "ui/models/EntityView.h"

#include "core/workspace/Browse.h"

namespace decant::ui {

EntityView::EntityView(Workspace workspace, const QString& id)
    : m_workspace(std::move(workspace)),
      m_fields({{tr("Field"),
                 [this](const Field& field) { return keyedLook(field.name, m_entity.key.contains(field.name)); }},
                {tr("Label"), [](const Field& field) { return Look{field.label}; }},
                {tr("Type"), [](const Field& field) { return Look{formatType(field), Tone::Muted}; }}}),
      m_joins(new JoinPanel(m_workspace, id)),
      m_inputs(new InputsPanel(m_workspace, id)),
      m_read(button(tr("Test the read"), id + "Read", "refresh")),
      m_preview(new PreviewGrid(id + "Preview", tr("Live preview"))),
      m_notes(new Banner(id + "Notes")),
      m_banner(new Banner(id + "PreviewBanner"))
{
    auto* fields = new Grid(id + "Fields", tr("Fields"), &m_fields);
    fields->setWidths({26, 24});
    fields->setPlaceholder(tr("Choose an entity to see its fields."));
    m_tabs->setObjectName(id + "EntityTabs");
    m_tabs->addTab(panel(column({fields})), {});
    m_tabs->addTab(m_joins, {});
    m_tabs->addTab(m_inputs, tr("Inputs"));
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->layout()->setContentsMargins(0, 8, 0, 0);
    connect(m_joins, &JoinPanel::drafted, this, &EntityView::want);
    connect(m_inputs, &InputsPanel::drafted, this, &EntityView::want);
    connect(m_joins, &JoinPanel::edited, this, &EntityView::redefine);
    connect(m_inputs, &InputsPanel::edited, this, &EntityView::redefine);
    connect(m_joins, &JoinPanel::failed, m_notes, &Banner::sayError);
    setLayout(
        column({m_notes,
                Grow{splitter(Qt::Vertical, m_tabs, 58,
                              panel(column({row({Grow{m_previewTitle}, m_read}), m_banner, Grow{m_preview}})), 42)}}));
    connect(m_read, &QPushButton::clicked, this, &EntityView::readRows);
    setEntity(0, {});
}

void EntityView::setEntity(Id systemId, const Entity& entity)
{
    const bool isCall = leadingCall(entity.locator).has_value();
    const size_t joins = joinsIn(entity.locator).joins.size();
    const bool isAnother = entity.baseName != m_entity.baseName;
    m_describing.abandon();
    m_systemId = systemId;
    m_entity = entity;
    m_wanted = entity.locator;
    m_fields.setItems(entity.fields);
    m_joins->setEntity(systemId, entity);
    m_inputs->setEntity(systemId, entity);
    m_tabs->setTabText(0, entity.locator.isEmpty() ? tr("Fields")
                                                   : tr("Fields (%1)").arg(formatCount(std::ssize(entity.fields))));
    m_tabs->setTabText(1, joins == 0 ? tr("Joins") : tr("Joins (%1)").arg(joins));
    m_tabs->setTabEnabled(1, !entity.locator.isEmpty());
    m_tabs->setTabVisible(2, isCall);
    if (isAnother)
        m_tabs->setCurrentIndex(isCall ? 2 : static_cast<int>(joins > 0));
    m_notes->say(Tone::Warning, entity.notes.join(u' '));
    readRows();
}

void EntityView::want(const QString& locator)
{
    m_describing.abandon();
    m_wanted = locator;
    emit wantedChanged();
}

void EntityView::redefine(const QString& locator)
{
    want(locator);
    m_describing.start(std::bind_front(describeEntity, m_workspace, m_systemId, locator),
                       [this](const Result<Entity>& entity) {
                           if (entity)
                               emit redefined(*entity);
                           else
                               m_notes->sayError(entity.error());
                       });
}

void EntityView::readRows()
{
    m_task.abandon();
    m_banner->hide();
    m_preview->setRows({});
    m_preview->setPlaceholder({});
    m_previewTitle->setText(tr("Live preview"));
    m_read->setEnabled(!m_entity.locator.isEmpty());
    if (m_entity.locator.isEmpty())
        return;

    if (m_inputs->awaitsConfirmation()) {
        m_preview->setPlaceholder(tr("The rows show here once the function is confirmed."));
        return;
    }
    m_preview->setPlaceholder(tr("Reading from the source…"));
    const auto read = [workspace = m_workspace, systemId = m_systemId,
                       locator = m_entity.locator](const Cancel& cancel) -> Result<RowSet> {
        TRY_SET(const auto live, readLive(workspace, systemId, locator, {}, cancel));
        RowSet rows;
        TRY(showLive(*live, {}, rows));
        return rows;
    };
    m_task.start(read, [this](const Result<RowSet>& rows) {
        m_preview->setPlaceholder(rows ? tr("The source has no rows here.") : QString());
        if (!rows) {
            m_banner->sayError(rows.error());
            return;
        }
        m_previewTitle->setText(tr("Live preview (%1 rows)").arg(rows->rows.size()));
        m_preview->setRows(*rows);
    });
}

} // namespace decant::ui
