// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/Form.h"

namespace decant::ui {

/// In the order of Loading::Vanished.
QStringList vanishedCaptions();

/// Edits how a draft's table is kept up to date.
class LoadingForm : public Form {
public:
    explicit LoadingForm(TableDraft& draft);

private:
    void addChanges();
    void addKeeping();
    QComboBox* changeField();
    QComboBox* timeField();
    /// Its 0 is shown as this word.
    QSpinBox* period(const QString& id, int& member, int highest, const QString& suffix, const QString& zero);
    void load();

    TableDraft& m_draft;
    Loading m_loading;
    int m_restDays = 0;
};

} // namespace decant::ui
