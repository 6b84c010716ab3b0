// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Arena.h"
#include "core/sources/http/HttpClient.h"

#include <pugixml.hpp>

/// Remote function calls over SAP's SOAP-RFC endpoint.
namespace decant::saprfc {

using Members = QList<std::pair<QString, QString>>;

class Request {
public:
    explicit Request(QString function);

    const QString& function() const { return m_function; }
    Request& value(const QString& name, const QString& text);
    Request& structure(const QString& name, const Members& members);
    /// A table comes back only when it is sent, if only with no rows.
    Request& table(const QString& name, const QList<Members>& rows = {});
    QByteArray envelope() const;

private:
    QString m_function;
    pugi::xml_document m_document;
    pugi::xml_node m_call;
};

/// A function's results, or its fault.
struct Answer {
    /// Stands for a NUL, which XML cannot hold but SAP sends. No UTF-8 has this byte.
    static constexpr char nul = '\xff';

    QString function;
    QByteArray body;
    pugi::xml_document document;
    pugi::xml_node results;
    std::optional<Error> fault;
    QString exception; ///< The fault's name, where the function declares it.

    /// Fails when it is missing, since that says nothing about its rows.
    Result<pugi::xml_node> result(const QString& name) const;
};

/// Without NULs, and without the blanks that fill a field.
std::string_view unfilled(std::string_view text, Arena& arena);
QString textOf(pugi::xml_node parent, const char* name);
std::string elementName(const QString& name);

/// Refuses a function that is neither Decant's own choice nor confirmed as a read.
Result<> checkIsRead(const System& system, const QString& function);
/// Gives a fault as an answer.
Result<std::shared_ptr<const Answer>> tryCall(HttpClient& http, const Request& request);
Result<std::shared_ptr<const Answer>> call(HttpClient& http, const Request& request);

} // namespace decant::saprfc
