// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/RowBatch.h"

/// SAP's types, and their stored forms.
namespace decant::saprfc {

struct AbapField {
    QString name;
    QString label;
    QString dataType; ///< Like CHAR or CURR.
    QString domain;
    int length = 0;
    int decimals = 0;
    int outputLength = 0;
    bool isKey = false;
    bool keepsCase = false;
    QString conversion; ///< Like ALPHA.
    QString checkTable;
    QString currencyTable;
    QString currencyField;

    FieldType type() const;
    Field field() const;
    /// The most characters that it takes in a row of a table read.
    int width() const;
    /// A table read's rows of fixed width would cut it, or leave it out.
    bool needsDelimitedRows() const { return dataType == "RAW" || dataType == "STRG" || dataType == "SSTR"; }
    /// A delimited row has it in a form that no user setting changes.
    bool fitsDelimitedRows() const;
    bool isFreeText() const { return dataType != "NUMC" && dataType != "RAW"; }
    /// With the leading zeros that SAP stores a number with.
    std::string padded(const std::string& value) const;
    /// From a cell's spelling. Nothing when the field cannot hold it, as such a literal can abort a call.
    std::optional<std::string> stored(const std::string& value) const;
};

struct AbapTable {
    QString name;
    std::vector<AbapField> fields; ///< Without the client.

    QStringList key() const;
};

/// From a stored form or that of XML, without its fill. What is not of the type stays as it is.
Cell cellOf(std::string_view text, FieldType type, Arena& arena);

} // namespace decant::saprfc
