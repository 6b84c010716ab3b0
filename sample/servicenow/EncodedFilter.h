// SPDX-License-Identifier: MIT
#pragma once

#include "sample/servicenow/Instance.h"

namespace sample::servicenow {

/// A field of a table, or one behind its references.
class Path {
public:
    /// Nothing for a name that the instance does not know.
    static std::optional<Path> parse(const Instance& instance, const Table& table, const std::string& name);

    Text value(size_t position) const;
    /// A reference's display value; any other field's own.
    Text displayValue(const Instance& instance, size_t position) const;
    const Property& property() const { return m_steps.back().first->rows.properties[m_steps.back().second]; }
    bool isId() const { return m_steps.size() == 1 && m_steps[0].second == 0; }

private:
    std::vector<std::pair<const Table*, size_t>> m_steps;
};

/// `sysparm_query`, as forgiving as a real instance: a term that it cannot read is dropped.
class EncodedFilter {
public:
    EncodedFilter(const Instance& instance, const Table& table, const std::string& text);

    /// The matching rows in the query's order, before ACLs; no more than `most`.
    std::vector<size_t> positions(size_t most) const;
    bool usesRanges() const { return m_usesRanges; }

private:
    struct Term {
        Path path;
        std::string op;
        std::vector<std::string> values;
        std::optional<Path> other;
    };
    using Clause = std::vector<Term>;
    using Group = std::vector<Clause>;

    void add(std::string piece);
    std::optional<Term> parseTerm(const std::string& piece) const;
    bool holds(const Term& term, size_t position) const;
    bool matches(size_t position) const;
    std::pair<size_t, size_t> bounds() const;

    const Instance& m_instance;
    const Table& m_table;
    std::vector<Group> m_groups{1};
    std::vector<std::pair<Path, bool>> m_order; ///< With whether it falls.
    bool m_hasInvalidTerm = false;
    bool m_usesRanges = false;
};

} // namespace sample::servicenow
