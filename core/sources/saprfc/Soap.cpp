// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/Soap.h"

#include <QUrlQuery>

#include <simdjson.h>

#include <sstream>

namespace decant::saprfc {

namespace {

std::string_view localName(pugi::xml_node node)
{
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name)
{
    return parent.find_child([&](pugi::xml_node child) { return localName(child) == name; });
}

void appendMembers(pugi::xml_node parent, const Members& members)
{
    for (const auto& [name, text] : members)
        parent.append_child(elementName(name).c_str()).text().set(text.toUtf8().constData());
}

QUrl endpointOf(const System& system)
{
    QUrl url(system.url);
    url.setPath(url.path().size() <= 1 ? u"/sap/bc/soap/rfc"_s : url.adjusted(QUrl::StripTrailingSlash).path());
    QUrlQuery query;
    for (const auto& [name, value] : Members{{"sap-client", system.client}, {"sap-language", system.language}})
        if (!value.isEmpty())
            query.addQueryItem(name, value);
    url.setQuery(query);
    return url;
}

QString adviceOn(const QString& exception)
{
    if (exception == "NOT_AUTHORIZED")
        return tr("The user needs the right to display this table (S_TABU_DIS or S_TABU_NAM).");
    if (exception == "TABLE_WITHOUT_DATA")
        return tr("SAP says so of a structure, and of a field that it does not know.");
    return {};
}

void readFault(Answer& answer, pugi::xml_node fault, const HttpSession& session)
{
    const pugi::xml_node detail =
        childNamed(fault, "detail").find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; });
    answer.exception = textOf(detail, "Name");
    QStringList said{answer.exception, textOf(detail, "Text"), textOf(detail, "type"), textOf(detail, "message")};
    said.removeAll(QString());
    said.removeDuplicates();
    const QString text =
        session.redacted(said.isEmpty() ? textOf(fault, "faultstring") : said.join(": ")).simplified().left(400);
    answer.fault = Error{
        .message = tr("SAP answered %1 with %2.").arg(answer.function, text.endsWith(u'.') ? text.chopped(1) : text),
        .advice = adviceOn(answer.exception),
        .httpStatus = 500};
}

Result<std::shared_ptr<const Answer>> parse(Response response, const QString& function, const HttpSession& session)
{
    auto answer = std::make_shared<Answer>();
    answer->function = function;
    QByteArray& body = answer->body = std::move(response.body);
    if (!simdjson::validate_utf8(body.constData(), body.size()))
        return fail(tr("The answer to %1 is not in UTF-8.").arg(function));
    body.replace('\0', Answer::nul);
    for (const char* spelling : {"&#0;", "&#00;", "&#x0;", "&#x00;", "&#x0000;"})
        if (viewOf(body).find(spelling) != std::string_view::npos)
            body.replace(QByteArrayView(spelling), QByteArrayView(&Answer::nul, 1));
    // Line ends and blanks stay as they are, since values are found by their offsets.
    constexpr unsigned options =
        pugi::parse_cdata | pugi::parse_escapes | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata;
    const pugi::xml_parse_result parsed =
        answer->document.load_buffer_inplace(body.data(), body.size(), options, pugi::encoding_utf8);
    const pugi::xml_node content = childNamed(childNamed(answer->document, "Envelope"), "Body");
    if (!parsed && response.status == 200 && content)
        return cutOff(tr("The answer to %1 was cut off before its end.").arg(function));
    answer->results = childNamed(content, elementName(function) + ".Response");
    if (const pugi::xml_node fault = childNamed(content, "Fault"))
        readFault(*answer, fault, session);
    else if (!answer->results || response.status != 200)
        return fail(tr("%1 answered %2 with HTTP %3, but not as a SOAP-RFC endpoint does.")
                        .arg(response.url.authority(), function, QString::number(response.status)),
                    tr("Check the address."));
    return answer;
}

} // namespace

std::string elementName(const QString& name)
{
    return QString(name).replace(u'/', u"_-"_s).toStdString();
}

Request::Request(QString function) : m_function(std::move(function))
{
    pugi::xml_node envelope = m_document.append_child("e:Envelope");
    envelope.append_attribute("xmlns:e") = "http://schemas.xmlsoap.org/soap/envelope/";
    m_call = envelope.append_child("e:Body").append_child(("r:" + elementName(m_function)).c_str());
    m_call.append_attribute("xmlns:r") = "urn:sap-com:document:sap:rfc:functions";
}

Request& Request::value(const QString& name, const QString& text)
{
    appendMembers(m_call, {{name, text}});
    return *this;
}

Request& Request::structure(const QString& name, const Members& members)
{
    appendMembers(m_call.append_child(elementName(name).c_str()), members);
    return *this;
}

Request& Request::table(const QString& name, const QList<Members>& rows)
{
    pugi::xml_node all = m_call.append_child(elementName(name).c_str());
    for (const Members& row : rows)
        appendMembers(all.append_child("item"), row);
    return *this;
}

QByteArray Request::envelope() const
{
    std::ostringstream text;
    m_document.save(text, "", pugi::format_raw, pugi::encoding_utf8);
    return QByteArray::fromStdString(text.str());
}

Result<pugi::xml_node> Answer::result(const QString& name) const
{
    if (const pugi::xml_node found = results.child(elementName(name).c_str()))
        return found;
    return fail(tr("The answer to %1 lacks %2, so it does not show which rows there are.").arg(function, name));
}

std::string_view unfilled(std::string_view text, Arena& arena)
{
    if (text.find(Answer::nul) != std::string_view::npos) {
        std::string kept(text);
        std::erase(kept, Answer::nul);
        text = arena.keep(kept);
    }
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

QString textOf(pugi::xml_node parent, const char* name)
{
    return QString::fromUtf8(QByteArray(childNamed(parent, name).text().get()).replace(Answer::nul, "")).trimmed();
}

Result<> checkIsRead(const System& system, const QString& function)
{
    static const QStringList own{"STFC_CONNECTION", "DDIF_FIELDINFO_GET", "RFC_GET_FUNCTION_INTERFACE"};
    TRY(checkMayBeRead(function));
    if (own.contains(function) || tableReaders().contains(function) || system.readFunctions.contains(function))
        return {};
    return invalid(tr("%1 is not called until you have confirmed that it only reads.").arg(function),
                   tr("Confirm it beside its inputs, or with: system allow."));
}

Result<std::shared_ptr<const Answer>> tryCall(HttpClient& http, const Request& request)
{
    const System& system = http.session()->connection().system;
    TRY(checkIsRead(system, request.function()));
    const QByteArray envelope = request.envelope();
    return http.retrying([&]() -> Result<std::shared_ptr<const Answer>> {
        Result<Response> response = http.soap(endpointOf(system), envelope);
        if (response)
            return parse(std::move(*response), request.function(), *http.session());
        if (const int status = response.error().httpStatus; status == 403 || status == 404)
            response.error().advice = tr("The service /sap/bc/soap/rfc must be active in transaction SICF.");
        return Failure(response.error());
    });
}

Result<std::shared_ptr<const Answer>> call(HttpClient& http, const Request& request)
{
    TRY_SET(auto answer, tryCall(http, request));
    if (answer->fault)
        return Failure(*answer->fault);
    return answer;
}

} // namespace decant::saprfc
