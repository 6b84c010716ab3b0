// SPDX-License-Identifier: MIT
#include "ui/widgets/RejectList.h"

#include "ui/widgets/Parts.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace decant::ui {

RejectList::RejectList()
    : m_rejects({{decant::tr("Key"), [](const Reject& reject) { return Look{reject.key}; }},
                 {decant::tr("Reason"), [](const Reject& reject) { return Look{reject.reason}; }}}),
      m_values({{decant::tr("Source field"), [](const Member& member) { return Look{member.first, Tone::Muted}; }},
                {decant::tr("Value"), [](const Member& member) { return valueLook(member.second, FieldType::Text); }}}),
      m_list(new Grid("runRejects", decant::tr("Rejected rows"), &m_rejects))
{
    auto* values = new Grid("runRejectValues", decant::tr("Source values"), &m_values);
    m_list->setWidths({24});
    values->setWidths({22});
    setLayout(column({splitter(Qt::Horizontal, m_list, 60, values, 40)}));
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RejectList::showValues);
}

void RejectList::setRejects(std::vector<Reject> rejects, const QString& placeholder)
{
    m_list->setPlaceholder(placeholder);
    m_rejects.setItems(std::move(rejects));
    if (m_list->currentRow() < 0)
        m_list->selectRow(0);
    showValues();
}

void RejectList::showValues()
{
    const Reject* reject = m_rejects.at(m_list->currentRow());
    const QJsonObject values = QJsonDocument::fromJson(reject ? reject->values.toUtf8() : QByteArray()).object();
    std::vector<Member> members;
    for (const QString& field : values.keys())
        members.push_back({field, {values[field].isString() ? std::optional(values[field].toString()) : std::nullopt}});
    m_values.setItems(std::move(members));
}

} // namespace decant::ui
