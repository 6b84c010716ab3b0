// SPDX-License-Identifier: MIT
#include "ui/models/JoinPanel.h"

#include <QGridLayout>
#include <QScrollArea>

namespace decant::ui {

JoinPanel::JoinPanel(Workspace workspace, const QString& id)
    : m_workspace(std::move(workspace)),
      m_target(comboBox(id + "JoinTarget", {})),
      m_alias(lineEdit(id + "JoinAlias")),
      m_kind(comboBox(id + "JoinKind", {tr("Inner: only rows with a partner"), tr("Left: all rows")})),
      m_pairs(lineEdit(id + "JoinPairs", tr("Like Vendor=Supplier, Plant"))),
      m_filter(lineEdit(id + "JoinFilter", tr("Optional, like one language")))
{
    m_diagram->setObjectName(id + "JoinDiagram");
    m_target->setEditable(true);
    m_target->setInsertPolicy(QComboBox::NoInsert);
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->lineEdit()->setPlaceholderText(tr("An entity's name"));
    QPushButton* join = button(tr("Join"), id + "Join", "add");
    QPushButton* remove = iconButton(tr("Remove this join"), id + "Unjoin", "remove");
    auto* area = new QScrollArea;
    area->setWidget(m_diagram);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);

    auto* settings = new QGridLayout;
    settings->setContentsMargins({});
    settings->addWidget(buddyLabel(tr("Alias"), m_alias), 0, 0);
    settings->addWidget(m_alias, 0, 1);
    settings->addWidget(buddyLabel(tr("Kind"), m_kind), 0, 2);
    settings->addLayout(row({Grow{m_kind}, remove}), 0, 3);
    settings->addWidget(buddyLabel(tr("On"), m_pairs), 1, 0);
    settings->addWidget(m_pairs, 1, 1);
    settings->addWidget(buddyLabel(tr("Filter"), m_filter), 1, 2);
    settings->addWidget(m_filter, 1, 3);
    m_settings = panel(settings);
    setLayout(column({row({buddyLabel(tr("Join with"), m_target), Grow{m_target}, join}), Grow{area}, m_settings}));

    connect(join, &QPushButton::clicked, this, &JoinPanel::add);
    connect(m_target->lineEdit(), &QLineEdit::returnPressed, this, &JoinPanel::add);
    connect(m_diagram, &JoinDiagram::chose, this, &JoinPanel::choose);
    connect(m_kind, &QComboBox::activated, this, &JoinPanel::apply);
    for (const QLineEdit* edit : {m_alias, m_pairs, m_filter}) {
        connect(edit, &QLineEdit::textEdited, this,
                [this] { emit drafted(withJoin(m_entity.locator, typed(), m_shown->alias)); });
        connect(edit, &QLineEdit::editingFinished, this, &JoinPanel::apply);
    }
    connect(remove, &QPushButton::clicked, this,
            [this] { emit edited(withoutJoin(m_entity.locator, m_shown->alias).value_or(m_entity.locator)); });
}

void JoinPanel::setEntity(Id systemId, const Entity& entity)
{
    const int before = static_cast<int>(joinsIn(m_entity.locator).joins.size());
    const int count = static_cast<int>(joinsIn(entity.locator).joins.size());
    m_suggesting.abandon();
    m_systemId = systemId;
    m_entity = entity;
    choose(count == before && m_chosen >= 0 ? m_chosen : count - 1);
    if (isVisible())
        propose();
}

void JoinPanel::showEvent(QShowEvent*)
{
    propose();
}

void JoinPanel::propose()
{
    if (std::exchange(m_proposedFor, m_entity.locator) == m_entity.locator)
        return;
    m_target->clear();
    m_proposing.abandon();
    if (m_entity.locator.isEmpty())
        return;
    m_proposing.start(std::bind_front(proposeJoins, m_workspace, m_systemId, m_entity.locator),
                      [this](const Result<QStringList>& targets) {
                          const QString typed = m_target->currentText();
                          for (const QString& target : targets.value_or(QStringList()))
                              m_target->addItem(target.count(u'/') > 2 ? target.section(u'/', -1) : target, target);
                          if (!typed.isEmpty())
                              m_target->setEditText(typed);
                      });
}

void JoinPanel::add()
{
    const int proposed = m_target->findText(m_target->currentText(), Qt::MatchFixedString);
    const QString target = proposed < 0 ? m_target->currentText().trimmed() : m_target->itemData(proposed).toString();
    if (target.isEmpty() || m_entity.locator.isEmpty())
        return;
    m_suggesting.start(std::bind_front(suggestJoin, m_workspace, m_systemId, m_entity.locator, target),
                       [this](const Result<Join>& join) {
                           if (!join) {
                               emit failed(join.error());
                               return;
                           }
                           present(*join);
                           m_pairs->setFocus();
                           emit edited(withJoin(m_entity.locator, *join, {}));
                       });
}

void JoinPanel::choose(int join)
{
    const std::vector<Join> joins = joinsIn(m_entity.locator).joins;
    m_chosen = join;
    m_diagram->setJoins(m_entity.baseName, joins, join);
    present(join < 0 ? std::nullopt : std::optional(joins[join]));
}

void JoinPanel::present(const std::optional<Join>& join)
{
    m_shown.reset(); // Hiding a field ends its editing.
    m_settings->setVisible(join.has_value());
    m_shown = join;
    const Join shown = join.value_or(Join());
    m_alias->setText(shown.alias);
    m_kind->setCurrentIndex(static_cast<int>(shown.kind));
    m_pairs->setText(pairsOf(shown));
    m_filter->setText(shown.filter);
}

Join JoinPanel::typed() const
{
    Join join{.entity = m_shown->entity,
              .alias = m_alias->text().trimmed(),
              .kind = static_cast<Join::Kind>(m_kind->currentIndex()),
              .filter = m_filter->text().trimmed()};
    setPairs(join, m_pairs->text());
    return join;
}

void JoinPanel::apply()
{
    if (m_shown && m_shown != typed())
        emit edited(withJoin(m_entity.locator, typed(), m_shown->alias));
}

} // namespace decant::ui
