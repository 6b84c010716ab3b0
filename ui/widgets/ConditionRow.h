// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Encoded.h"

#include <QComboBox>

namespace decant::ui {

/// One term of a query: how it joins the one before, its field, operator and value.
class ConditionRow : public QWidget {
    Q_OBJECT

public:
    /// The entity and the list of its field names must outlive the row.
    ConditionRow(const QString& id, const Entity& entity, QAbstractItemModel* fieldNames, bool isFirst);

    void setTerm(const Term& term);
    Term term() const;
    /// False while the value that it needs is missing.
    bool isComplete() const { return !m_value->isEnabled() || !m_value->currentText().isEmpty(); }

signals:
    void edited();
    void removed();

private:
    void offerVerbs(const QString& token);
    void offerValues(const QString& value);
    Field field() const;

    const Entity& m_entity;
    QComboBox* m_joiner = new QComboBox;
    QComboBox* m_field = new QComboBox;
    QComboBox* m_verb = new QComboBox;
    QComboBox* m_value = new QComboBox;
};

} // namespace decant::ui
