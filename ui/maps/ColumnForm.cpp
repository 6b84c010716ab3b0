// SPDX-License-Identifier: MIT
#include "ui/maps/ColumnForm.h"

#include "core/catalog/MapEdits.h"
#include "core/catalog/ValuePairs.h"
#include "core/workspace/Maps.h"

#include <QScopedValueRollback>

namespace decant::ui {

void offerNames(ScriptEdit& edit, const TableDraft& draft)
{
    edit.setMembers("source", mappableFields(draft.entity()));
    edit.setMembers("target", namesIn(draft.table().columns));
}

ColumnForm::ColumnForm(TableDraft& draft, QString id) : Form(9), m_draft(draft), m_id(std::move(id))
{
    addSource();
    addRow(tr("Text"), flag(m_id + "Trim", m_how.trims, tr("Trim blanks")));
    addRow(tr("Case"), choice(m_id + "Case", m_how.letterCase, {tr("As it is"), tr("Upper"), tr("Lower")}));
    addRow(tr("Zeros"), choice(m_id + "Zeros", m_how.zeros,
                               {tr("As they are"), tr("Strip leading zeros"), tr("Add leading zeros")}));
    addRow(tr("Up to"), number(m_id + "Width", m_how.width, 1, Conversions::widestPadding, tr(" digits")),
           [this] { return m_how.zeros == Conversions::Zeros::Pad; });
    addTranslation();
    addNotation();
    addRow(tr("Default"), text(m_id + "Default", m_how.fallback, tr("For an empty value")));
    addRow(tr("Mandatory"), flag(m_id + "Mandatory", m_column.isMandatory, tr("Reject the row if empty")));
    addRow(tr("Key"), flag(m_id + "IgnoreCase", m_column.ignoresCase, tr("Ignore case")),
           [this] { return m_shown.isKey && m_shown.type == FieldType::Text; });
    for (QComboBox* combo : findChildren<QComboBox*>())
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    connect(this, &Form::edited, this, [this] {
        if (m_isApplying || m_line < 0)
            return;
        const QScopedValueRollback applying(m_isApplying, true);
        m_draft.change([this](Table& table, const Entity& entity) { return apply(table.columns.at(m_line), entity); });
        m_shown = m_draft.table().columns.at(m_line);
    });
}

void ColumnForm::showColumn(int line)
{
    const std::vector<Column>& columns = m_draft.table().columns;
    line = line < std::ssize(columns) ? line : -1;
    setEnabled(line >= 0);
    if (m_isApplying)
        return;
    const QScopedValueRollback applying(m_isApplying, true);
    m_line = line;
    m_shown = m_column = line < 0 ? Column() : columns[line];
    m_takes = m_column.constant ? Takes::Constant : Takes::Field;
    m_takes = m_column.script.isEmpty() ? m_takes : Takes::Script;
    m_translation = m_how.values.empty() && m_how.unreadValues.isEmpty() ? Translation::None : Translation::Values;
    m_translation = m_how.lookup.tableId == 0 ? m_translation : Translation::Lookup;
    m_constant = m_column.constant.value_or(QString());
    m_values = m_how.unreadValues.isEmpty() ? printValuePairs(m_how.values) : m_how.unreadValues;
    reload();
}

Result<> ColumnForm::apply(Column& column, const Entity& entity) const
{
    if (m_takes == Takes::Constant) {
        setConstant(column, m_constant);
    } else {
        TRY(m_column.field.isEmpty() ? Result<>() : remap(column, entity, m_column.field));
        column.field = m_column.field;
        column.constant.reset();
        column.script = m_takes == Takes::Script ? m_column.script : Script();
    }
    Conversions how = m_how;
    const Result<std::vector<ValuePair>> values =
        readValuePairs(m_translation == Translation::Values ? m_values : QString());
    how.values = values.value_or(column.conversions.values);
    how.unreadValues = values ? QString() : m_values;
    if (m_translation != Translation::Lookup)
        how.lookup = {};
    if (const Field* own = findNamed(entity.fields, column.field);
        how.values.empty() && how.lookup.tableId == 0 && (!own || own->choices.empty()))
        how.unknown = Conversions::Unknown::Keep;
    setConversions(column, how, entity);
    column.isMandatory = m_column.isMandatory;
    column.ignoresCase = m_column.ignoresCase;
    return {};
}

void ColumnForm::addSource()
{
    auto* script = new ScriptEdit(m_id + "Script", tr("Script"));
    script->setFixedHeight(script->fontMetrics().height() * 6);
    script->setPlaceholderText(tr("One expression over source, or statements that set answer."));
    connect(script, &ScriptEdit::textChanged, this,
            [this, script] { set(m_column.script.code, script->toPlainText()); });
    onLoad([this, script] {
        script->setCode(m_column.script.code);
        offerNames(*script, m_draft);
    });
    addRow(tr("Takes"), choice(m_id + "Takes", m_takes, {tr("A field"), tr("A constant"), tr("A script")}));
    addRow(tr("Field"), field(m_id + "Field", m_column.field), [this] { return m_takes == Takes::Field; });
    addRow(tr("Constant"), text(m_id + "Constant", m_constant), [this] { return m_takes == Takes::Constant; });
    addWideRow(script, [this] { return m_takes == Takes::Script; });
}

void ColumnForm::addTranslation()
{
    auto* values = new QPlainTextEdit;
    values->setObjectName(m_id + "Values");
    values->setAccessibleName(tr("Value map"));
    values->setTabChangesFocus(true);
    values->setFixedHeight(values->fontMetrics().height() * 6);
    values->setPlaceholderText(tr("Paste two columns from a spreadsheet, or type lines like DE=Germany."));
    connect(values, &QPlainTextEdit::textChanged, this, [this, values] { set(m_values, values->toPlainText()); });
    onLoad([this, values] { values->setPlainText(m_values); });
    const auto looksUp = [this] { return m_translation == Translation::Lookup; };
    addRow(tr("Translate"),
           choice(m_id + "Translation", m_translation, {tr("No"), tr("By a value map"), tr("By a lookup")}));
    addWideRow(values, [this] { return m_translation == Translation::Values; });
    addRow(tr("In table"), lookupTable(), looksUp);
    addRow(tr("Match"), lookupColumn(m_id + "LookupMatch", m_how.lookup.matchColumnId), looksUp);
    addRow(tr("Take"), lookupColumn(m_id + "LookupValue", m_how.lookup.valueColumnId), looksUp);
    addRow(tr("If unknown"),
           choice(m_id + "Unknown", m_how.unknown, {tr("Keep the value"), tr("Leave it empty"), tr("Reject the row")}),
           [this] {
               const Field* own = findNamed(m_draft.entity().fields, m_column.field);
               return m_translation != Translation::None || (own && !own->choices.empty());
           });
}

void ColumnForm::addNotation()
{
    const auto isDate = [this] { return m_how.notation == Conversions::Notation::Date; };
    QLineEdit* zone = text(m_id + "Zone", m_how.zone, u"UTC"_s);
    completeZones(zone);
    addRow(tr("Read as"), choice(m_id + "Notation", m_how.notation,
                                 {tr("Its type"), tr("Number, 1,234.56-"), tr("Number, 1.234,56-"),
                                  tr("Flag, X or blank"), tr("Date and time")}));
    addRow(tr("Format"), text(m_id + "DateFormat", m_how.dateFormat, tr("Like dd.MM.yyyy HH:mm")), isDate);
    addRow(tr("Time from"), field(m_id + "TimeField", m_how.timeField), isDate);
    addRow(tr("In zone"), zone, isDate);
}

QComboBox* ColumnForm::field(const QString& id, QString& member)
{
    QComboBox* combo = comboBox(id, {});
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, combo, &member](int index) { set(member, index > 0 ? combo->currentText() : QString()); });
    onLoad([this, combo, &member] {
        QStringList names = mappableFields(m_draft.entity()) << member;
        names.removeDuplicates();
        names.removeOne(QString());
        combo->clear();
        combo->addItems(QStringList{tr("None")} + names);
        combo->setCurrentIndex(static_cast<int>(names.indexOf(member)) + 1);
    });
    return combo;
}

QComboBox* ColumnForm::lookupTable()
{
    QComboBox* combo = comboBox(m_id + "LookupTable", {});
    combo->setPlaceholderText(tr("Choose one"));
    connect(combo, &QComboBox::currentIndexChanged, this, [this, combo] {
        if (isLoading())
            return;
        m_how.lookup = usualLookup(m_draft.workspace(), combo->currentData().toLongLong()).value_or(Lookup());
        reload();
    });
    onLoad([this, combo] {
        combo->clear();
        for (const Listed& table : m_draft.workspace().list<Table>().value_or(std::vector<Listed>()))
            if (table.id != m_draft.table().id)
                combo->addItem(table.name, table.id);
        combo->setCurrentIndex(combo->findData(m_how.lookup.tableId));
    });
    return combo;
}

QComboBox* ColumnForm::lookupColumn(const QString& id, int& member)
{
    QComboBox* combo = comboBox(id, {});
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, combo, &member] { set(member, combo->currentData().toInt()); });
    onLoad([this, combo, &member] {
        const Id tableId = m_how.lookup.tableId;
        combo->clear();
        for (const Column& column :
             (tableId == 0 ? Table() : m_draft.workspace().get<Table>(tableId).value_or(Table())).columns)
            combo->addItem(column.name, column.id);
        combo->setCurrentIndex(combo->findData(member));
    });
    return combo;
}

} // namespace decant::ui
