// SPDX-License-Identifier: MIT
#pragma once

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;

namespace decant::ui {

/// Edits JavaScript, with highlighting, line numbers, and completion behind `source.` and the like.
class ScriptEdit : public QPlainTextEdit {
public:
    ScriptEdit(const QString& id, const QString& accessibleName);

    /// The names to offer behind an object's dot.
    void setMembers(const QString& object, const QStringList& names) { m_members[object] = names; }
    /// Leaves the cursor alone when that is the text already.
    void setCode(const QString& code);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void offerMembers();
    void complete(const QString& name);
    void paintNumbers();

    QHash<QString, QStringList> m_members;
    QStringListModel* m_offered;
    QCompleter* m_completer;
    QWidget* m_numbers = new QWidget(this);
};

} // namespace decant::ui
