// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/Copy.h"

#include <map>

namespace decant {

/// Answers one column's lookup from the table in the copy.
class LookupTable {
public:
    struct Match {
        std::optional<std::string> text;
        bool isAmbiguous = false; ///< Several rows match, and differ in the value.
    };

    /// Fails while that table has not been loaded with the two columns.
    static Result<LookupTable> open(Copy& copy, const Column& column);

    /// Null when no row matches. Valid until the next call.
    Result<const Match*> find(std::string_view text);

private:
    Result<> prepare();
    Result<std::optional<Match>> ask(std::string_view text);

    sqlite::Database* m_database = nullptr;
    QString m_table;
    Column m_match;
    Column m_value;
    QString m_indexedCopy; ///< Of the two columns. Empty where the table's own index serves.
    std::optional<sqlite::Statement> m_select;
    std::map<std::string, std::optional<Match>, std::less<>> m_known;
};

} // namespace decant
