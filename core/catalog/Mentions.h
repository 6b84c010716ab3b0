// SPDX-License-Identifier: MIT
#pragma once

#include <QHash>
#include <QStringList>

namespace decant {

/// How a script uses `source` or `target`, as far as its text tells.
struct Mentions {
    /// Behind a dot or in brackets. Comments and strings count too, so that none is ever missed.
    QStringList names;
    QStringList namesInCode;  ///< Those outside comments and strings.
    bool isUsedWhole = false; ///< In another way, which may reach any member.

    bool isEmpty() const { return names.isEmpty() && !isUsedWhole; }
};

Mentions mentionsOf(const QString& object, const QString& code);
bool hasWord(const QString& code, const QString& word);
/// The code with the object's members under new names, which `renames` gives by the old ones.
QString withRenamedMembers(const QString& object, const QString& code, const QHash<QString, QString>& renames);
/// What follows the object in code: `.name`, or `["a name"]`.
QString memberAccess(const QString& name);

} // namespace decant
