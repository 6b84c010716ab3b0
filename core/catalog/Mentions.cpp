// SPDX-License-Identifier: MIT
#include "core/catalog/Mentions.h"

#include "core/base/Json.h"
#include "core/base/Text.h"

#include <QRegularExpression>

namespace decant {
namespace {

/// Captures the access, and the name in one of its three spellings. A method's name is none, nor is one with escapes.
QString usePattern(const QString& object)
{
    return uR"~((?<![\w$])(?<![\w$)\]]\.)%1(?![\w$])(\s*\.\s*([\w$]++)(?!\s*\()|\s*\[\s*(?:"([^"\\]*)"|'([^'\\]*)')\s*\])?)~"_s
        .arg(object);
}

QRegularExpression compiled(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption);
}

QString nameIn(const QRegularExpressionMatch& use)
{
    return use.captured(2) + use.captured(3) + use.captured(4);
}

} // namespace

Mentions mentionsOf(const QString& object, const QString& code)
{
    Mentions mentions;
    if (!code.contains(object))
        return mentions;
    for (const QRegularExpressionMatch& use : compiled(usePattern(object)).globalMatch(code)) {
        if (use.hasCaptured(1))
            mentions.names << nameIn(use);
        else
            mentions.isUsedWhole = true;
    }
    const QString notCode = uR"~(|//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')~"_s;
    for (const QRegularExpressionMatch& use : compiled(usePattern(object) + notCode).globalMatch(code))
        if (use.hasCaptured(1))
            mentions.namesInCode << nameIn(use);
    mentions.names.removeDuplicates();
    return mentions;
}

bool hasWord(const QString& code, const QString& word)
{
    return code.contains(compiled(uR"((?<![\w$])%1(?![\w$]))"_s.arg(QRegularExpression::escape(word))));
}

QString withRenamedMembers(const QString& object, const QString& code, const QHash<QString, QString>& renames)
{
    QString renamed;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& use : compiled(usePattern(object)).globalMatch(code)) {
        if (renames.value(nameIn(use), nameIn(use)) == nameIn(use))
            continue;
        renamed += code.sliced(copied, use.capturedStart(1) - copied) + memberAccess(renames[nameIn(use)]);
        copied = use.capturedEnd(1);
    }
    return renamed + code.sliced(copied);
}

QString memberAccess(const QString& name)
{
    static const QRegularExpression identifier(uR"(^[A-Za-z_$][\w$]*$)"_s);
    std::string literal;
    appendJsonString(literal, name.toStdString());
    return name.contains(identifier) ? u'.' + name : u'[' + toQString(literal) + u']';
}

} // namespace decant
