// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"

#include <string_view>

namespace sample::odata {

/// A parsed `$filter`. Literals must be exactly those of the version and of the property's type.
struct Expression {
    std::string op = "and"; ///< `and`, `or`, or a comparison such as `gt`.
    std::vector<Expression> operands;
    size_t column = 0;
    Text literal;

    /// These throw a Refusal for what a strict server would refuse.
    static Expression parse(std::string_view filter, const Dataset& set, bool v4);
    /// From the text between the brackets of a row's address.
    static Expression parseKey(std::string_view predicate, const Dataset& set, bool v4);

    bool matches(const Dataset& set, size_t position) const;
    /// From and before which position matching rows can lie, among those whose key starts so.
    std::pair<size_t, size_t> bounds(const Dataset& set, Row start = {}) const;
    bool hasOrAcrossProperties() const;
};

} // namespace sample::odata
