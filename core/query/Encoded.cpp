// SPDX-License-Identifier: MIT
#include "core/query/Encoded.h"

#include "core/query/Verbs.h"

#include <QRegularExpression>
#include <QUrl>

namespace decant {
namespace {

using Joiner = Term::Joiner;

QString relatedListStart()
{
    return u"RLQUERY"_s;
}

/// Whether it is the query part of an address, copied without the rest. Some browsers leave `=` as it is.
bool isPercentEncoded(const QString& text)
{
    static const QRegularExpression form(uR"(^([^\s^]*%5E[^\s^]*|[^\s^=]*%(2[01C]|3[CDE]|40)[^\s^=]*)$)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    return form.match(text).hasMatch();
}

QString decoded(QString text)
{
    return QUrl::fromPercentEncoding(text.replace(u'+', u' ').toUtf8());
}

/// The query in a list's URL. A URL that wraps another has encoded it once more.
Result<QString> fromPasted(QString text)
{
    static const QRegularExpression padding(uR"(^[\s\x{feff}]+|(?<!\s)\s++$|[\r\n]++(?=\^(?!\^)))"_s);
    static const QRegularExpression address(uR"(^(https?://|/?\w+\.do\?|sysparm_query=))"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression option(uR"((?:^|[?&])sysparm_(fixed_)?query=([^&#]*))"_s);
    if (!address.match(text.remove(padding)).hasMatch())
        return isPercentEncoded(text) ? decoded(text) : text;
    for (int wraps = 0; wraps < 3 && !option.match(text).hasMatch(); ++wraps)
        text = QUrl::fromPercentEncoding(text.toUtf8());

    QStringList queries;
    for (const QRegularExpressionMatch& match : option.globalMatch(text.trimmed()))
        queries << decoded(match.captured(2));
    if (queries.isEmpty())
        return invalid(tr("This address has no sysparm_query."),
                       tr("In ServiceNow, right-click the list's filter and choose Copy query."));
    queries.removeAll(QString());
    if (queries.size() > 1 && queries.join(u'^').contains("^NQ"))
        return invalid(tr("This address has a fixed query beside one with ^NQ, which cannot be written as one."));
    return queries.join(u'^');
}

struct Piece {
    QStringView text;
    qsizetype position;

    Piece after(qsizetype count) const { return {text.sliced(count), position + count}; }
    Piece fromFirstWord() const
    {
        return after(std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) - text.begin());
    }
};

/// Splits at each caret that is not doubled. A related-list query stays whole.
Result<std::vector<Piece>> split(const QString& text)
{
    std::vector<Piece> pieces;
    for (qsizetype start = text.startsWith(u'^') ? 1 : 0; start < text.size();) {
        qsizetype end = start;
        const QStringView rest = QStringView(text).sliced(start);
        if (rest.startsWith(relatedListStart()) || rest.startsWith("NQ" + relatedListStart())) {
            end = text.indexOf("^ENDRLQUERY", start) + 1;
            if (end == 0)
                return invalidAt(start + 1, tr("RLQUERY has no ^ENDRLQUERY."));
        }
        while (end < text.size() && (text[end] != u'^' || QStringView(text).sliced(end).startsWith(u"^^")))
            end += text[end] == u'^' ? 2 : 1;
        pieces.push_back({QStringView(text).sliced(start, end - start), start + 1});
        start = end + 1;
    }
    return pieces;
}

class Parser {
public:
    explicit Parser(const QStringList& fields) : m_fields(fields) {}

    Result<Encoded> parse(const std::vector<Piece>& pieces)
    {
        for (const Piece& piece : pieces)
            TRY(read(piece.fromFirstWord()));
        return m_parsed;
    }

private:
    Result<> read(const Piece& piece)
    {
        const QStringView text = piece.text;
        if (text.isEmpty() || text == u"EQ" || text == u"OR")
            return {};
        // A field like ORT01 wins over a keyword, and the exact spelling over any other.
        for (const Qt::CaseSensitivity spelling : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            if (readTerm(piece, Joiner::And, spelling))
                return {};
            if (text.startsWith(u"ORDERBY") || text.startsWith(u"GROUPBY"))
                if (readDirective(piece, spelling))
                    return {};
            if (text.startsWith(u"OR") && readTerm(piece.after(2).fromFirstWord(), Joiner::Or, spelling))
                return {};
            if (text.startsWith(u"NQ") && readTerm(piece.after(2), Joiner::NewQuery, spelling))
                return {};
        }
        if (text.startsWith(u"NQ")) {
            m_startsGroup = true;
            return read(piece.after(2).fromFirstWord());
        }
        return complain(piece);
    }

    /// The lengths at which a field's name may end in the text, longest first, with that name.
    std::vector<QString> namesAt(QStringView text, Qt::CaseSensitivity spelling) const
    {
        static const QRegularExpression walk(uR"(^(123TEXT[A-Z]+321|[a-z][a-z0-9_]*(\.[a-z0-9_]+)+))"_s);
        std::vector<QString> names;
        for (const QString& field : m_fields)
            if (text.startsWith(field, spelling))
                names.push_back(field);
        if (const auto match = walk.match(text.toString()); match.hasMatch())
            names.push_back(match.captured());
        std::ranges::stable_sort(names, std::greater(), &QString::size);
        return names;
    }

    bool readTerm(const Piece& piece, Joiner joiner, Qt::CaseSensitivity spelling)
    {
        std::vector<QString> names = namesAt(piece.text, spelling);
        if (piece.text.startsWith(relatedListStart()))
            names.emplace_back();
        for (const QString& name : names) {
            const Verb* verb = verbAt(piece.text.sliced(name.size()));
            if (!verb)
                continue;
            const Piece value = piece.after(name.size() + verb->token.size());
            if (std::exchange(m_startsGroup, false))
                joiner = Joiner::NewQuery;
            m_parsed.terms.push_back({m_parsed.terms.empty() ? Joiner::And : joiner, name, verb->token,
                                      name.isEmpty() ? value.text.toString() : value.text.toString().replace("^^", "^"),
                                      piece.position, value.position});
            return true;
        }
        return piece.text.startsWith(u"GOTO") && readTerm(piece.after(4), joiner, spelling);
    }

    bool readDirective(const Piece& piece, Qt::CaseSensitivity spelling)
    {
        return std::ranges::any_of(QStringList{"ORDERBYDESC", "ORDERBY", "GROUPBY"}, [&](const QString& keyword) {
            const QStringView rest =
                piece.text.startsWith(keyword) ? piece.text.sliced(keyword.size()).trimmed() : QStringView();
            const std::vector<QString> names = namesAt(rest, spelling);
            if (names.empty() || names.front().size() != rest.size())
                return false;
            if (keyword != u"GROUPBY")
                m_parsed.order.push_back({names.front(), keyword == u"ORDERBYDESC"});
            return true;
        });
    }

    Failure complain(Piece piece) const
    {
        for (const QString& keyword : QStringList{"ORDERBYDESC", "ORDERBY", "GROUPBY", "OR", "GOTO"}) {
            if (piece.text.startsWith(keyword) && namesAt(piece.text, Qt::CaseSensitive).empty()) {
                piece = piece.after(keyword.size());
                break;
            }
        }
        // An operator may hide in a name with capitals, so each place where one starts may be the name's end.
        static const QRegularExpression word(uR"(^[\w.]*)"_s, QRegularExpression::UseUnicodePropertiesOption);
        const qsizetype wordEnd = word.match(piece.text.toString()).capturedLength();
        QString name = piece.text.first(wordEnd).toString();
        for (qsizetype end = wordEnd; end > 0; --end) {
            const QString shorter = piece.text.first(end).toString();
            if (!verbAt(piece.text.sliced(end)) || shorter.endsWith("NOT"))
                continue;
            name = shorter;
            if (!suggestName(name, m_fields).isEmpty())
                break;
        }

        const QString suggestion = suggestName(name, m_fields);
        const std::vector<QString> known = namesAt(piece.text, Qt::CaseInsensitive);
        if (!known.empty() && (suggestion.isEmpty() || known.front().size() == name.size()))
            return invalidAt(
                piece.position + known.front().size(), tr("%1 is not followed by an operator.").arg(known.front()),
                tr("Operators such as =, LIKE, NOT LIKE and IN are in upper case, with no space before them."));
        if (name.isEmpty())
            return invalidAt(piece.position, tr("A field's name is missing."));
        return invalidAt(piece.position, tr("There is no field %1.").arg(name), suggestion);
    }

    const QStringList& m_fields;
    Encoded m_parsed;
    bool m_startsGroup = false;
};

} // namespace

QString Term::text() const
{
    return field + verb + (field.isEmpty() ? value : QString(value).replace(u'^', u"^^"_s));
}

QString Encoded::text() const
{
    QStringList parts;
    for (const Term& term : terms)
        parts << QStringList{"", "OR", "NQ"}[parts.isEmpty() ? 0 : static_cast<int>(term.joiner)] + term.text();
    for (const SortKey& key : order)
        parts << (key.descending ? u"ORDERBYDESC"_s : u"ORDERBY"_s) + key.field;
    const QString text = parts.join(u'^');
    // The end mark keeps a value from being trimmed or decoded as pasted text is.
    return text != text.trimmed() || isPercentEncoded(text) ? text + "^EQ" : text;
}

Result<Encoded> parseEncoded(const QString& text, const QStringList& fields)
{
    if (text.size() > Encoded::longest)
        return invalid(tr("A query has at most %1 characters.").arg(formatCount(Encoded::longest)));
    TRY_SET(const QString query, fromPasted(text));
    TRY_SET(const std::vector<Piece> pieces, split(query));
    if (pieces.size() > Encoded::mostTerms)
        return invalid(tr("A query has at most %1 conditions.").arg(Encoded::mostTerms),
                       tr("Use IN for a list of values."));
    return Parser(fields).parse(pieces);
}

Failure invalidAt(qsizetype position, const QString& message, const QString& advice)
{
    return invalid(tr("At position %1 of the query: %2").arg(QString::number(position), message), advice);
}

bool hasRelativeDate(const QString& query)
{
    static const QRegularExpression relative(
        uR"((?i:javascript):\s*gs\.(?!dateGenerate|datePart|getUser)|RELATIVE(GT|LT|GE|LE|EE)@)"_s);
    return query.contains(relative);
}

bool isPseudoField(const QString& name)
{
    return name.isEmpty() || name.startsWith("123TEXT") || name.startsWith("sys_tags.");
}

} // namespace decant
