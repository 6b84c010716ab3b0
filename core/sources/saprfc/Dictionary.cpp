// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/Dictionary.h"

#include "core/sources/saprfc/Options.h"

#include <QRegularExpression>

namespace decant::saprfc {

namespace {

using enum Operator;

constexpr qint64 mostFound = 300;

Query equals(const QString& field, const QString& value)
{
    return Query::where(field, Equal, value.toStdString());
}

/// Names go into OPTIONS and into the names of elements as they are.
bool isName(const QString& text)
{
    static const QRegularExpression name(uR"(\A[A-Z_/][A-Z0-9_/]{0,29}\z)"_s);
    return name.match(text).hasMatch();
}

AbapField fieldFrom(const std::function<QString(const char*)>& member)
{
    return {.name = member("FIELDNAME"),
            .label = member("FIELDTEXT"),
            .dataType = member("DATATYPE"),
            .domain = member("DOMNAME"),
            .length = member("LENG").toInt(),
            .decimals = member("DECIMALS").toInt(),
            .outputLength = member("OUTPUTLEN").toInt(),
            .isKey = member("KEYFLAG") == "X",
            .keepsCase = member("LOWERCASE") == "X",
            .conversion = member("CONVEXIT"),
            .checkTable = isName(member("CHECKTABLE")) ? member("CHECKTABLE") : QString(),
            .currencyTable = member("REFTABLE"),
            .currencyField = member("REFFIELD")};
}

AbapTable tableOf(const QString& name, const QMultiMap<int, AbapField>& byPosition)
{
    AbapTable table{name};
    for (const AbapField& field : byPosition)
        if (isName(field.name) && (field.dataType != "CLNT" || !field.isKey || field.name != byPosition.first().name))
            table.fields.push_back(field);
    return table;
}

/// SAP heeds letter case, so a word is asked for in its usual spellings.
Query containing(const QString& field, const QString& word, bool keepsCase)
{
    QStringList forms{word.toUpper()};
    if (keepsCase)
        forms << word << word.toLower() << word.first(1).toUpper() + word.sliced(1).toLower();
    forms.removeDuplicates();
    std::vector<Query> terms;
    for (const QString& form : forms)
        terms.push_back(Query::where(field, Contains, form.left(25).toStdString()));
    return Query::anyOf(terms);
}

QStringList wordsOf(const QString& search)
{
    static const QRegularExpression between(uR"([\s*%\x00-\x1f]+)"_s);
    return search.split(between, Qt::SkipEmptyParts).mid(0, 8);
}

} // namespace

Result<Dictionary::Greeting> Dictionary::greet()
{
    static const QRegularExpression moment(uR"(Date:\s*(\d{8})\s+Time:\s*(\d{6}))"_s);
    TRY_SET(const auto answer, call(m_http, Request("STFC_CONNECTION").value("REQUTEXT", "Decant")));
    const QString text = textOf(answer->results, "RESPTEXT").simplified();
    const QRegularExpressionMatch match = moment.match(text);
    const QDateTime local(QDate::fromString(match.captured(1), u"yyyyMMdd"),
                          QTime::fromString(match.captured(2), u"HHmmss"), Qt::UTC);
    // Dates are in the server's zone and time stamps in UTC, so a watermark must be the earlier of the two.
    constexpr qint64 secondsAheadOfUtc = qint64{14} * 3600;
    const QDateTime utc = m_http.session()->firstDate();
    if (!local.isValid())
        return Greeting{text, utc};
    return Greeting{text, utc.isValid() ? std::min(local, utc) : local.addSecs(-secondsAheadOfUtc)};
}

Result<std::shared_ptr<const AbapTable>> Dictionary::table(const QString& name)
{
    const QString upper = name.trimmed().toUpper();
    if (!isName(upper))
        return invalid(tr("\"%1\" is not the name of an SAP table.").arg(name));
    return connection().metadata->get<AbapTable>("table " + upper, [&] { return readFields(upper); });
}

Result<AbapTable> Dictionary::readFields(const QString& name)
{
    Request request("DDIF_FIELDINFO_GET");
    request.value("TABNAME", name).value("LANGU", sapLanguageKey(connection().system)).table("DFIES_TAB");
    TRY_SET(const auto answer, tryCall(m_http, request));
    if (answer->fault && answer->exception != "NOT_FOUND")
        return readFieldsFromTable(name, *answer->fault);
    TRY_SET(const pugi::xml_node rows, answer->fault ? pugi::xml_node() : answer->result("DFIES_TAB"));
    QMultiMap<int, AbapField> fields;
    for (const pugi::xml_node item : rows.children("item"))
        fields.insert(fields.end(), textOf(item, "POSITION").toInt(), fieldFrom(std::bind_front(textOf, item)));
    if (fields.isEmpty())
        return invalid(tr("%1 has no table %2.").arg(connection().system.name, name));
    return tableOf(name, fields);
}

Result<AbapTable> Dictionary::readFieldsFromTable(const QString& name, const Error& whyNeeded)
{
    const QStringList members{"POSITION", "FIELDNAME", "KEYFLAG",    "DATATYPE", "LENG",
                              "DECIMALS", "DOMNAME",   "CHECKTABLE", "REFTABLE", "REFFIELD"};
    TRY_SET(const StoredRows rows,
            lookUp("DD03L", members, Query::allOf({equals("TABNAME", name), equals("AS4LOCAL", "A")}), 0));
    QMultiMap<int, AbapField> fields;
    for (size_t i = 0; i < rows.size(); ++i) {
        AbapField field = fieldFrom([&](const char* member) {
            const qsizetype place = members.indexOf(QLatin1String(member));
            return place < 0 ? QString() : rows.text(i, place);
        });
        field.keepsCase = true; // For all that this table says.
        fields.insert(rows.text(i, 0).toInt(), field);
    }
    if (fields.isEmpty())
        return Failure(whyNeeded);
    return tableOf(name, fields);
}

Result<std::shared_ptr<const std::vector<Parameter>>> Dictionary::parameters(const QString& function)
{
    if (!isName(function))
        return invalid(tr("\"%1\" is not the name of a function.").arg(function));
    return connection().metadata->get<std::vector<Parameter>>(
        "function " + function, [&]() -> Result<std::vector<Parameter>> {
            TRY_SET(const auto answer,
                    tryCall(m_http, Request("RFC_GET_FUNCTION_INTERFACE").value("FUNCNAME", function).table("PARAMS")));
            if (answer->exception.endsWith("NOT_FOUND"))
                return invalid(tr("%1 has no function %2.").arg(connection().system.name, function));
            TRY_SET(const pugi::xml_node rows, answer->fault ? Failure(*answer->fault) : answer->result("PARAMS"));
            std::vector<Parameter> all;
            for (const pugi::xml_node item : rows.children("item"))
                if (textOf(item, "PARAMCLASS") != "X" && isName(textOf(item, "PARAMETER")))
                    all.push_back({textOf(item, "PARAMETER"), textOf(item, "PARAMTEXT"), textOf(item, "PARAMCLASS"),
                                   textOf(item, "EXID"), textOf(item, "TABNAME"), textOf(item, "FIELDNAME"),
                                   textOf(item, "DEFAULT").remove(u'\''), textOf(item, "OPTIONAL") == "X"});
            return all;
        });
}

Result<TableFunction> Dictionary::tableFunction(const QString& name)
{
    const QString& chosen = name.isEmpty() ? connection().system.tableReader : name;
    const QString function = chosen.isEmpty() ? tableReaders().front() : chosen;
    TRY_SET(const auto known,
            connection().metadata->get<TableFunction>("reader " + function, [&]() -> Result<TableFunction> {
                const auto offered = parameters(function);
                if (!offered &&
                    offered.error().httpStatus != 500) // Without the right to ask, the oldest interface is assumed.
                    return Failure(offered.error());
                const QStringList names = offered ? namesIn(**offered) : QStringList();
                return TableFunction{function, names.contains("GET_SORTED"), names.contains("USE_ET_DATA_4_RETURN")};
            }));
    return *known;
}

Result<StoredRows> Dictionary::lookUp(const QString& table, const QStringList& fields, const Query& filter, qint64 most)
{
    TRY_SET(const TableFunction function, tableFunction());
    Result<StoredRows> rows = readTable(m_http, function, {table, fields, filter, most});
    if (!rows && rows.error().httpStatus == 500)
        return StoredRows();
    return rows;
}

Result<QString> Dictionary::labelOf(const QString& table)
{
    TRY_SET(const auto label, connection().metadata->get<QString>("label " + table, [&]() -> Result<QString> {
        const Query named =
            Query::allOf({equals("TABNAME", table), equals("DDLANGUAGE", sapLanguageKey(connection().system))});
        TRY_SET(const StoredRows rows, lookUp("DD02T", {"DDTEXT"}, named, 1));
        return rows.size() > 0 ? rows.text(0, 0) : table;
    }));
    return *label;
}

Result<std::shared_ptr<const QHash<QByteArray, int>>> Dictionary::currencies()
{
    return connection().metadata->get<QHash<QByteArray, int>>("currencies", [&]() -> Result<QHash<QByteArray, int>> {
        TRY_SET(const TableFunction function, tableFunction());
        Result<StoredRows> rows = readTable(m_http, function, {"TCURX", {"CURRKEY", "CURRDEC"}});
        if (!rows && rows.error().httpStatus == 500)
            rows.error().advice = tr("Amounts in currencies such as JPY would be wrong without it. Grant the right to "
                                     "read it, or leave the amounts out.");
        TRY(rows);
        QHash<QByteArray, int> decimals;
        for (size_t i = 0; i < rows->size(); ++i)
            decimals.insert(rows->text(i, 0).toUtf8(), rows->text(i, 1).toInt());
        return decimals;
    });
}

Result<std::vector<EntitySummary>> Dictionary::searchTables(const QString& words)
{
    std::vector<Query> terms{equals("DDLANGUAGE", sapLanguageKey(connection().system))};
    for (const QString& word : wordsOf(words))
        terms.push_back(Query::anyOf({containing("TABNAME", word, false), containing("DDTEXT", word, true)}));
    TRY_SET(const StoredRows rows, lookUp("DD02T", {"TABNAME", "DDTEXT"}, Query::allOf(terms), mostFound));
    QMap<QString, QString> labels;
    std::vector<Query> names;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (matchesSearch(words, rows.text(i, 0), rows.text(i, 1))) {
            labels.insert(rows.text(i, 0), rows.text(i, 1));
            names.push_back(equals("TABNAME", rows.text(i, 0)));
        }
    }
    // Structures have texts too, but no rows.
    const Query structures =
        Query::allOf({Query::anyOf(names), Query::anyOf({equals("TABCLASS", "INTTAB"), equals("TABCLASS", "APPEND")})});
    TRY_SET(const StoredRows rowless, names.empty() ? StoredRows() : lookUp("DD02L", {"TABNAME"}, structures, 0));
    for (size_t i = 0; i < rowless.size(); ++i)
        labels.remove(rowless.text(i, 0));

    std::vector<EntitySummary> found;
    const QString exact = words.trimmed().toUpper();
    if (labels.contains(exact))
        found.push_back({exact, labels.take(exact)});
    else if (isName(exact) && (rows.size() == 0 || rows.size() == mostFound) && table(exact))
        found.push_back({exact, labelOf(exact).value_or(exact)});
    for (const auto& [name, label] : labels.asKeyValueRange())
        found.push_back({name, label});
    return found;
}

Result<std::vector<EntitySummary>> Dictionary::searchFunctions(const QString& words)
{
    std::vector<Query> terms{equals("FMODE", "R"), Query::where("FUNCNAME", StartsWith, "BAPI")};
    for (const QString& word : wordsOf(words))
        terms.push_back(containing("FUNCNAME", word, false));
    TRY_SET(const StoredRows rows, lookUp("TFDIR", {"FUNCNAME"}, Query::allOf(terms), mostFound));
    QStringList names;
    for (size_t i = 0; i < rows.size(); ++i)
        names << rows.text(i, 0);
    if (const QString exact = words.trimmed().toUpper(); names.isEmpty() && exact.contains(u'_') && parameters(exact))
        names << exact;
    names.sort();
    std::vector<EntitySummary> found;
    for (const QString& name : names)
        if (checkMayBeRead(name))
            found.push_back({name + u'/', name, true});
    return found;
}

Result<QStringList> Dictionary::neighboursOf(const QString& name)
{
    TRY_SET(const auto own, table(name));
    const Query dependent = Query::anyOf({equals("FRKART", "TEXT"), equals("FRKART", "KEY")});
    TRY_SET(const StoredRows rows,
            lookUp("DD08L", {"TABNAME"}, Query::allOf({equals("CHECKTABLE", own->name), dependent}), 50));
    QStringList names;
    for (size_t i = 0; i < rows.size(); ++i)
        names << rows.text(i, 0);
    names.sort();
    for (const AbapField& field : own->fields)
        names << field.checkTable;
    return names;
}

} // namespace decant::saprfc
