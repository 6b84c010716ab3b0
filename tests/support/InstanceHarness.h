// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Harness.h"

namespace decant::test {

/// A Harness whose system is the sample server's ServiceNow instance.
class InstanceHarness : public Harness {
public:
    explicit InstanceHarness(size_t incidents = 300);

    /// Only while no request is under way.
    sample::servicenow::Instance& instance() { return state()->instance; }
    sample::servicenow::Table& table(const std::string& name = "incident") { return instance().table(name); }
    /// Adds a table of these columns behind sys_id, and writes the dictionary anew.
    sample::servicenow::Table& addTable(const std::string& name, const std::vector<sample::Property>& columns);
    void setValue(size_t position, const std::string& field, const sample::Text& value,
                  const std::string& name = "incident");
    /// Hides the rows from one position up to another by an ACL.
    void hide(size_t from, size_t end, const std::string& name = "incident");
    /// Answers requests for the table's pages, counted from 1, wherever `hook` gives a reply.
    void
    onPage(const std::function<std::optional<sample::Reply>(int page, const sample::Request&, sample::State&)>& hook,
           const std::string& name = "incident");

    /// The same for a complete copy: sys_id and one more field of each readable row.
    Rows storedIds(const QString& name = u"incident"_s, const QString& field = u"number"_s) const;
    Rows readableIds(const std::string& name = "incident", const std::string& field = "number");
};

} // namespace decant::test
