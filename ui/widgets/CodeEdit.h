// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Theme.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

class QCompleter;
class QStringListModel;

namespace decant::ui {

/// Edits code, with highlighting, line numbers and completion.
class CodeEdit : public QPlainTextEdit {
public:
    /// The pattern's groups are a comment, a string, a number, a keyword and a name that Decant gives.
    CodeEdit(const QString& id, const QString& accessibleName, const QRegularExpression& tokens);

    /// Leaves the cursor alone when that is the text already.
    void setCode(const QString& code);

protected:
    /// What may complete a word, which follows `object.` unless that is empty.
    virtual QStringList namesFor(const QString& object, const QString& word) const = 0;
    /// The name as code, with its dot where it follows one.
    virtual QString spelled(const QString& name, bool followsDot) const = 0;

    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QRegularExpressionMatch typedName() const;
    void offerNames();
    void complete(const QString& name);
    void paintNumbers();

    QStringListModel* m_offered;
    QCompleter* m_completer;
    QWidget* m_numbers = new QWidget(this);
};

} // namespace decant::ui
