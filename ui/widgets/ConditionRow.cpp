// SPDX-License-Identifier: MIT
#include "ui/widgets/ConditionRow.h"

#include "core/query/Verbs.h"
#include "ui/widgets/Parts.h"

#include <QCompleter>

namespace decant::ui {
namespace {

QString hintFor(const Verb& verb, FieldType type)
{
    using enum Verb::Takes;
    if (verb.takes == List || verb.takes == Range)
        return verb.takes == List ? u"a,b,c"_s : tr("low@high");
    if (type == FieldType::Date || type == FieldType::DateTime)
        return type == FieldType::Date ? u"2026-12-31"_s : tr("2026-12-31 23:59:00 (UTC)");
    return tr("Value");
}

} // namespace

ConditionRow::ConditionRow(const QString& id, const Entity& entity, QAbstractItemModel* fieldNames, bool isFirst)
    : m_entity(entity)
{
    m_joiner->addItems(isFirst ? QStringList{tr("where")} : QStringList{tr("and"), tr("or"), tr("or else")});
    m_joiner->setEnabled(!isFirst);
    m_joiner->setToolTip(tr("\"or\" joins the line above. \"or else\" starts a whole new set of conditions."));
    m_field->setModel(fieldNames);
    const std::array parts{
        std::tuple(m_joiner, "Joiner", tr("And or or"), 10), std::tuple(m_field, "Field", tr("Field"), 26),
        std::tuple(m_verb, "Verb", tr("Operator"), 20), std::tuple(m_value, "Value", tr("Value"), 0)};
    for (const auto& [combo, suffix, name, width] : parts) {
        combo->setObjectName(id + QLatin1String(suffix));
        combo->setAccessibleName(name);
        combo->setEditable(combo == m_field || combo == m_value);
        combo->setInsertPolicy(QComboBox::NoInsert);
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        if (width > 0)
            combo->setFixedWidth(charWidths(width));
    }
    m_field->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_field->completer()->setFilterMode(Qt::MatchContains);
    m_value->setCompleter(nullptr);
    QPushButton* remove = iconButton(tr("Remove this condition"), id + "Remove", "remove");
    setLayout(row({m_joiner, m_field, m_verb, Grow{m_value}, remove}));
    setFocusProxy(m_field);

    connect(m_field, &QComboBox::currentTextChanged, this, [this] {
        offerVerbs({});
        offerValues({});
        emit edited();
    });
    connect(m_verb, &QComboBox::activated, this, [this] {
        offerValues(m_value->findText(m_value->currentText()) < 0 ? m_value->currentText() : QString());
        emit edited();
    });
    connect(m_joiner, &QComboBox::activated, this, &ConditionRow::edited);
    connect(m_value, &QComboBox::currentTextChanged, this, &ConditionRow::edited);
    connect(remove, &QPushButton::clicked, this, &ConditionRow::removed);
}

Field ConditionRow::field() const
{
    return m_entity.field(m_field->currentText()).value_or(Field());
}

void ConditionRow::offerVerbs(const QString& token)
{
    const FieldType type = field().type;
    m_verb->clear();
    for (const Verb& verb : verbs())
        if (verb.token == token || (!verb.caption.isEmpty() && verb.suits(type)))
            m_verb->addItem(verb.caption.isEmpty() ? verb.token : verb.caption, verb.token);
    const bool isDate = type == FieldType::Date || type == FieldType::DateTime;
    m_verb->setCurrentIndex(std::max(m_verb->findData(token.isEmpty() && isDate ? u"ON"_s : token), 0));
}

void ConditionRow::offerValues(const QString& value)
{
    const QSignalBlocker quiet(m_value);
    const Verb& verb = *verbAt(m_verb->currentData().toString());
    m_value->clear();
    for (const Choice& choice : suggestedValues(verb, field(), m_entity))
        m_value->addItem(choice.label, choice.value);
    m_value->setCurrentIndex(m_value->findData(value));
    if (m_value->currentIndex() < 0)
        m_value->setEditText(value);
    m_value->setEnabled(verb.takes != Verb::Takes::Nothing);
    m_value->lineEdit()->setPlaceholderText(m_value->isEnabled() ? hintFor(verb, field().type) : QString());
}

void ConditionRow::setTerm(const Term& term)
{
    const QSignalBlocker quiet(this);
    m_joiner->setCurrentIndex(std::min(static_cast<int>(term.joiner), m_joiner->count() - 1));
    m_field->setCurrentIndex(m_field->findText(term.field));
    m_field->setEditText(term.field);
    const bool testsForEmpty = term.value.isEmpty() && term.position > 0 && (term.verb == "=" || term.verb == "!=");
    offerVerbs(testsForEmpty ? QStringList{"ISNOTEMPTY", "ISEMPTY"}[term.verb == "="] : term.verb);
    offerValues(term.value);
}

Term ConditionRow::term() const
{
    const int suggestion = m_value->findText(m_value->currentText());
    const QString value = suggestion < 0 ? m_value->currentText() : m_value->itemData(suggestion).toString();
    return {static_cast<Term::Joiner>(m_joiner->currentIndex()), m_field->currentText().trimmed(),
            m_verb->currentData().toString(), m_value->isEnabled() ? value : QString()};
}

} // namespace decant::ui
