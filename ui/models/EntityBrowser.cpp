// SPDX-License-Identifier: MIT
#include "ui/models/EntityBrowser.h"

#include "core/workspace/Browse.h"

namespace decant::ui {

EntityBrowser::EntityBrowser(const Workspace& workspace, const QString& id, Choose choose)
    : m_workspace(workspace),
      m_found(choose == Choose::Several ? std::bind_front(&EntityBrowser::tick, this)
                                        : std::function<void(const QString&, bool)>()),
      m_search(searchBox(id + "EntitySearch", tr("Search by name or label"))),
      m_list(new Grid(id + "Entities", tr("Entities"), &m_found)),
      m_banner(new Banner(id + "EntityBanner")),
      m_view(new EntityView(workspace, id))
{
    m_systems->setObjectName(id + "System");
    m_systems->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setWidths({25});
    m_list->setTextElideMode(Qt::ElideMiddle);
    QPushButton* reload = iconButton(tr("Read the system's entities anew"), id + "Reload", "refresh");
    m_finder = panel(column({row({buddyLabel(tr("System"), m_systems), Grow{m_systems}, reload}), m_search, m_banner,
                             Grow{m_list}, m_listed}));
    m_listed->setObjectName(id + "Listed");
    m_listed->setAccessibleName(tr("Several entities"));
    m_listed->setPlaceholderText(tr("For several tables at once, tick them above or paste their names here"));
    m_listed->setFixedHeight(fontMetrics().height() * 4);
    m_listed->setTabChangesFocus(true);
    m_listed->setVisible(choose == Choose::Several);
    connect(m_listed, &QPlainTextEdit::textChanged, this, [this] {
        m_found.setTicked(listed());
        emit listChanged();
    });
    setLayout(row({splitter(Qt::Horizontal, m_finder, 45, m_view, 55)}));

    m_typing.setSingleShot(true);
    m_typing.setInterval(std::chrono::milliseconds(200));
    connect(&m_typing, &QTimer::timeout, this, &EntityBrowser::search);
    connect(m_view, &EntityView::wantedChanged, this, &EntityBrowser::wantedChanged);
    connect(m_view, &EntityView::redefined, this, &EntityBrowser::setEntity);
    connect(m_search, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_list->setFocus();
        m_list->selectRow(0);
    });
    connect(m_systems, &QComboBox::activated, this, [this] { browse(m_systems->currentData().toLongLong()); });
    connect(reload, &QPushButton::clicked, this, [this] {
        m_workspace.forgetMetadata(m_systemId);
        search();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) { this->choose(chosen.isEmpty() ? -1 : chosen.first().top()); });
    connect(m_list, &Grid::activated, this, [this](const QModelIndex& index) {
        if (const EntitySummary* found = m_found.at(index.row()); found && found->isService)
            m_search->setText(found->name);
    });
}

void EntityBrowser::browse(Id systemId)
{
    m_systems->clear();
    for (const Listed& system : m_workspace.list<System>().value_or(std::vector<Listed>()))
        m_systems->addItem(system.name, system.id);
    m_systems->setCurrentIndex(std::max(m_systems->findData(systemId == 0 ? m_systemId : systemId), 0));
    m_systemId = m_systems->currentData().toLongLong();
    m_finder->show();
    m_listed->clear();
    m_search->clear();
    m_search->setFocus();
    setEntity({});
    search();
}

void EntityBrowser::showOnly(Id systemId, const Entity& entity)
{
    m_searching.abandon();
    m_typing.stop();
    m_finder->hide();
    m_listed->clear();
    m_systemId = systemId;
    setEntity(entity);
}

void EntityBrowser::setEntity(const Entity& entity)
{
    m_describing.abandon();
    m_entity = entity;
    m_view->setEntity(m_systemId, entity);
    emit entityChanged();
}

void EntityBrowser::search()
{
    m_typing.stop();
    m_banner->hide();
    m_found.setItems({});
    m_list->setPlaceholder(m_systemId == 0 ? tr("Connect a system first.") : tr("Searching…"));
    if (m_systemId == 0)
        return;
    m_searching.start([workspace = m_workspace, systemId = m_systemId, words = m_search->text()](
                          const Cancel& cancel) { return searchEntities(workspace, systemId, words, cancel); },
                      [this](const Result<std::vector<EntitySummary>>& found) {
                          m_list->setPlaceholder(found ? tr("Nothing matches.") : QString());
                          if (!found)
                              m_banner->sayError(found.error());
                          else if (std::ranges::any_of(*found, &EntitySummary::isService))
                              m_banner->say(Tone::Muted,
                                            tr("Double-click a service or a function to see what it offers."));
                          m_found.setItems(found.value_or(std::vector<EntitySummary>()));
                      });
}

void EntityBrowser::tick(const QString& name, bool on)
{
    QStringList names = listed();
    names.removeIf([&](const QString& each) { return sameName(each, name); });
    if (on)
        names << name;
    m_listed->setPlainText(names.join(", "));
}

void EntityBrowser::choose(int line)
{
    const EntitySummary* found = m_found.at(line);
    if (!found)
        return;
    setEntity({});
    if (found->isService)
        return;
    m_describing.start([workspace = m_workspace, systemId = m_systemId, name = found->name](
                           const Cancel& cancel) { return describeEntity(workspace, systemId, name, cancel); },
                       [this](const Result<Entity>& entity) {
                           if (entity)
                               setEntity(*entity);
                           else
                               m_banner->sayError(entity.error());
                       });
}

} // namespace decant::ui
