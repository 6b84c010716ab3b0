// SPDX-License-Identifier: MIT
#include "ui/data/SqlEdit.h"

#include "core/catalog/Mentions.h"
#include "core/store/Sqlite.h"

namespace decant::ui {
namespace {

const QStringList& keywords()
{
    static const QStringList words =
        u"all and as asc between by case cast cross desc distinct else end escape except exists explain filter from full glob group having in inner intersect is join left like limit not null offset on or order outer over partition pragma recursive right select then union using values when where window with"_s
            .split(u' ');
    return words;
}

QRegularExpression tokens()
{
    return QRegularExpression(
        uR"~((--.*|/\*.*?(?:\*/|$))|('[^']*+'?)|(\b\d[\w.]*)|(?<![\w."])(%1)\b|\b(live_\w+))~"_s.arg(
            keywords().join(u'|')),
        QRegularExpression::CaseInsensitiveOption);
}

} // namespace

SqlEdit::SqlEdit() : CodeEdit("sqlText", decant::tr("SQL statement"), tokens()) {}

QStringList SqlEdit::namesFor(const QString& object, const QString& word) const
{
    const QString text = toPlainText().toLower();
    // Return is to start a line after a keyword, and within a string.
    if (object.isEmpty() && (word.size() < 2 || keywords().contains(word, Qt::CaseInsensitive) ||
                             text.first(textCursor().position()).count(u'\'') % 2 == 1))
        return {};
    QStringList names;
    for (const auto& [table, columns] : m_tables.asKeyValueRange()) {
        if (sameName(table, object))
            return columns;
        if (object.isEmpty())
            names << table;
        if (hasWord(text, table.toLower()))
            names << columns;
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

QString SqlEdit::spelled(const QString& name, bool followsDot) const
{
    return (followsDot ? u"."_s : QString()) + (sqlite::needsQuotes(name) ? sqlite::quoted(name) : name);
}

} // namespace decant::ui
