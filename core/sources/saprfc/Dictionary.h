// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/saprfc/Abap.h"
#include "core/sources/saprfc/ReadTable.h"

namespace decant::saprfc {

struct Parameter {
    QString name;
    QString label;
    QString kind;  ///< I for import, E for export, C for changing and T for table.
    QString shape; ///< ABAP's letter for its type.
    QString table; ///< The structure or table that gives it its type, with `field` where it is a single value.
    QString field;
    QString fallback;
    bool isOptional = false;

    bool isTable() const { return kind == "T" || shape == "h"; }
    bool isStructure() const
    {
        return !isTable() && (shape == "u" || shape == "v" || (shape.isEmpty() && field.isEmpty()));
    }
};

/// What a system says about its tables and functions. Each thing is asked for once.
class Dictionary {
public:
    struct Greeting {
        QString text;
        QDateTime clock;
    };

    explicit Dictionary(HttpClient& http) : m_http(http) {}

    /// Makes a request each time.
    Result<Greeting> greet();
    /// Of a table, a view or a structure.
    Result<std::shared_ptr<const AbapTable>> table(const QString& name);
    Result<std::shared_ptr<const std::vector<Parameter>>> parameters(const QString& function);
    /// The system's own choice, unless one is named.
    Result<TableFunction> tableFunction(const QString& name = {});
    /// A few rows of one of the dictionary's own tables. None where the user may not read it.
    Result<StoredRows> lookUp(const QString& table, const QStringList& fields, const Query& filter, qint64 most);
    Result<QString> labelOf(const QString& table);
    /// The decimals of the currencies that do not have two.
    Result<std::shared_ptr<const QHash<QByteArray, int>>> currencies();

    Result<std::vector<EntitySummary>> searchTables(const QString& words);
    /// Each as a service, whose entities are its results.
    Result<std::vector<EntitySummary>> searchFunctions(const QString& words);
    /// The tables that it refers to, and those that hold its texts or its items.
    Result<QStringList> neighboursOf(const QString& name);

    const Connection& connection() const { return m_http.session()->connection(); }

private:
    Result<AbapTable> readFields(const QString& name);
    Result<AbapTable> readFieldsFromTable(const QString& name, const Error& whyNeeded);

    HttpClient& m_http;
};

} // namespace decant::saprfc
