// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/Form.h"
#include "ui/widgets/ScriptEdit.h"

namespace decant::ui {

/// Has a script editor complete the draft's fields and columns.
void offerNames(ScriptEdit& edit, const TableDraft& draft);

/// Edits what one column of a draft takes, and how that is converted.
class ColumnForm : public Form {
public:
    ColumnForm(TableDraft& draft, QString id);

    /// By its place, or -1 for none.
    void showColumn(int line);

private:
    enum class Takes { Field, Constant, Script };
    enum class Translation { None, Values, Lookup };

    static QString tr(const char* text) { return decant::tr(text); }
    void addSource();
    void addTranslation();
    void addNotation();
    QComboBox* field(const QString& id, QString& member);
    QComboBox* lookupTable();
    QComboBox* lookupColumn(const QString& id, int& member);
    Result<> apply(Column& column, const Entity& entity) const;

    TableDraft& m_draft;
    QString m_id;
    int m_line = -1;
    Column m_shown; ///< As the draft has it.
    bool m_isApplying = false;

    Column m_column; ///< With what hidden rows still hold.
    Conversions& m_how = m_column.conversions;
    Takes m_takes = Takes::Field;
    Translation m_translation = Translation::None;
    QString m_constant;
    QString m_values;
};

} // namespace decant::ui
