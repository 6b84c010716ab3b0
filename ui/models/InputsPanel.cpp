// SPDX-License-Identifier: MIT
#include "ui/models/InputsPanel.h"

#include "ui/widgets/Grid.h"

namespace decant::ui {

namespace {

Look givenLook(const GivenInput& given)
{
    if (!given.argument.value.isEmpty())
        return {given.argument.value};
    if (given.input.isNeeded && !given.argument.isAsked)
        return {tr("Needed"), Tone::Warning};
    if (!given.input.fallback.isEmpty())
        return {tr("%1 by default").arg(given.input.fallback), Tone::Muted};
    return {given.input.isRange ? tr("Like 1..9, 20, A*") : QString(), Tone::Muted};
}

} // namespace

InputsModel::InputsModel()
    : ListModel({{decant::tr("Input"), [](const GivenInput& given) { return Look{given.input.name}; }},
                 {decant::tr("Label"), [](const GivenInput& given) { return Look{given.input.label, Tone::Muted}; }},
                 {decant::tr("Value"), givenLook},
                 {decant::tr("Asked"), [](const GivenInput&) {
                      return Look{.toolTip =
                                      decant::tr("A lookup or a filter gives it. The value here is its default.")};
                  }}})
{
}

QVariant InputsModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == Asked)
        return at(index.row())->argument.isAsked ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::EditRole && index.column() == Value)
        return at(index.row())->argument.value;
    return ListModel::data(index, role);
}

bool InputsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    std::vector<GivenInput> all = items();
    if (role == Qt::EditRole && index.column() == Value)
        all[index.row()].argument.value = value.toString().trimmed();
    else if (role == Qt::CheckStateRole && index.column() == Asked)
        all[index.row()].argument.isAsked = value.toInt() == Qt::Checked;
    else
        return false;
    setItems(std::move(all));
    return true;
}

Qt::ItemFlags InputsModel::flags(const QModelIndex& index) const
{
    return ListModel::flags(index) | (index.column() == Value ? Qt::ItemIsEditable : Qt::NoItemFlags) |
           (index.column() == Asked ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

InputsPanel::InputsPanel(Workspace workspace, const QString& id)
    : m_workspace(std::move(workspace)),
      m_banner(new Banner(id + "Allow")),
      m_key(lineEdit(id + "CallKey", tr("Fields, with commas"))),
      m_empty(lineEdit(id + "CallEmpty", tr("Messages, like KS/123")))
{
    auto* list = new Grid(id + "Inputs", tr("Inputs"), &m_inputs);
    list->setWidths({22, 20, 20});
    list->setPlaceholder(tr("This function takes no inputs."));
    list->setEditTriggers(Grid::AllEditTriggers);
    m_empty->setToolTip(tr("Error messages that only say that nothing was found. Any other fails the read."));
    setLayout(column(
        {m_banner, Grow{list},
         row({buddyLabel(tr("Key"), m_key), Grow{m_key}, buddyLabel(tr("No rows if"), m_empty), Grow{m_empty}})}));
    connect(&m_inputs, &InputsModel::dataChanged, this, &InputsPanel::apply);
    for (const QLineEdit* edit : {m_key, m_empty}) {
        connect(edit, &QLineEdit::textEdited, this, [this] { emit drafted(withCall(m_locator, typed())); });
        connect(edit, &QLineEdit::editingFinished, this, &InputsPanel::apply);
    }
}

void InputsPanel::setEntity(Id systemId, const Entity& entity)
{
    m_call.reset();
    m_systemId = systemId;
    m_locator = entity.locator;
    const BapiCall call = leadingCall(m_locator).value_or(BapiCall());
    std::vector<GivenInput> all;
    for (const Input& input : entity.inputs) {
        const Argument* given = findNamed(call.arguments, input.name);
        all.push_back({input, given ? *given : Argument{input.name}});
    }
    m_inputs.setItems(std::move(all));
    m_key->setText(call.key.join(", "));
    m_empty->setText(call.emptyMessages.join(", "));
    m_banner->hide();
    if (call.function.isEmpty())
        return;
    m_call = call;
    if (!m_workspace.get<System>(systemId).value_or(System()).readFunctions.contains(call.function)) {
        m_banner->say(Tone::Warning,
                      tr("Decant calls %1 only once you have confirmed that it just reads.").arg(call.function));
        m_banner->offer(tr("Confirm…"), [this] { askToAllow(); });
    }
}

void InputsPanel::askToAllow()
{
    const BapiCall call = *m_call;
    Result<> allowed = allowFunction(m_workspace, m_systemId, call.function, true, Approval::Ask);
    if (allowed.error().kind == Error::Kind::NeedsApproval) {
        if (!confirm(this, allowed.error().message, tr("It only reads")))
            return;
        allowed = allowFunction(m_workspace, m_systemId, call.function, true, Approval::Given);
    }
    if (allowed)
        emit edited(withCall(m_locator, call));
    else
        m_banner->sayError(allowed.error());
}

BapiCall InputsPanel::typed() const
{
    BapiCall call{m_call->function, m_call->result, splitNames(m_key->text()), {}, splitNames(m_empty->text())};
    for (const GivenInput& each : m_inputs.items())
        if (each.argument.isAsked || !each.argument.value.isEmpty())
            call.arguments.push_back(each.argument);
    return call;
}

void InputsPanel::apply()
{
    if (m_call && m_call != typed())
        emit edited(withCall(m_locator, m_call.emplace(typed())));
}

} // namespace decant::ui
