// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Banner.h"
#include "ui/widgets/ConditionRow.h"

#include <QScrollArea>
#include <QStringListModel>
#include <QTimer>

namespace decant::ui {

/// An encoded query as text and as rows of conditions, each following the other, with a line for its count or error.
class ConditionBuilder : public QWidget {
    Q_OBJECT

public:
    explicit ConditionBuilder(const QString& id);

    /// `otherNames` are taken in the text too, though not offered.
    void setFields(const Entity& entity, const QStringList& otherNames = {});
    /// Emits nothing.
    void setText(const QString& text);
    /// The same, but rows that are not in view stay away until the user edits the text or adds one.
    void setTextQuietly(const QString& text);
    QString text() const { return m_text->text(); }

    void showCount(const QString& text);
    void showError(const Error& error);

    // For a layout that has them elsewhere.
    QWidget* errorBanner() const { return m_error; }
    QWidget* countLabel() const { return m_count; }

signals:
    void edited();
    /// The user has paused after editing.
    void settled();

protected:
    /// Puts these to the left and to the right of the text.
    void surround(QWidget* left, QWidget* right);

private:
    void followText();
    void followRows();
    void showRows(const std::vector<Term>& terms);
    std::vector<Term> termsInRows() const;
    void addCondition();

    QString m_id;
    bool m_isFolded = false;
    Entity m_entity;
    QStringList m_names;
    QStringListModel m_offered;
    std::vector<SortKey> m_order;
    std::vector<ConditionRow*> m_rows;
    QLineEdit* m_text;
    QPushButton* m_add;
    QScrollArea* m_rowArea = new QScrollArea;
    QLabel* m_count;
    Banner* m_error;
    QTimer m_typing;
};

} // namespace decant::ui
