// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/RowSink.h"

#include <QJsonArray>

#include <memory>

namespace decant::cli {

/// Standard output takes the result, as an aligned table or as one JSON document. All else goes to standard error.
class Output {
public:
    explicit Output(bool json = false) : m_json(json) {}

    bool isJson() const { return m_json; }
    void document(const QJsonValue& json) const;
    /// The table shows these members of each object.
    void records(const QJsonArray& objects, const QStringList& members) const;
    /// The outcome of an action: the sentence, or the JSON.
    void result(const QString& sentence, const QJsonValue& json) const;
    /// Prints rows as they come, and ends the table or the array when it is destroyed.
    std::unique_ptr<RowSink> rows() const;

    static void note(const QString& text);
    /// With --json it is also the document, unless a result was printed.
    void error(const Error& error) const;

private:
    bool m_json;
    std::shared_ptr<bool> m_printed = std::make_shared<bool>(false);
};

/// Like `2027-03-28T01:30:00Z`, or null.
QJsonValue instant(const QDateTime& time);

} // namespace decant::cli
