// SPDX-License-Identifier: MIT
#include "ui/widgets/ScriptEdit.h"

#include "core/catalog/Mentions.h"

namespace decant::ui {
namespace {

QRegularExpression tokens()
{
    return QRegularExpression(
        uR"((//.*|/\*.*?(?:\*/|$))|("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|`[^`]*+`?)|(\b\d[\w.]*)|(?<![\w$.])()"
        "break|case|catch|const|continue|default|do|else|false|finally|for|function|if|in|instanceof|let|new|null|"
        "of|"
        "return|switch|throw|true|try|typeof|undefined|var|while)\\b|(?<![\\w$.])("
        "source|target|action|answer|ignore|reject|fail|log)\\b"_s);
}

} // namespace

ScriptEdit::ScriptEdit(const QString& id, const QString& accessibleName) : CodeEdit(id, accessibleName, tokens()) {}

QString ScriptEdit::spelled(const QString& name, bool) const
{
    return memberAccess(name);
}

} // namespace decant::ui
