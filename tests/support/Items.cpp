// SPDX-License-Identifier: MIT
#include "tests/support/Items.h"

namespace decant::test {

Items::Items(const std::vector<sample::Row>& rows, bool hasKey) : Harness(0)
{
    using enum sample::Type;
    set().properties = {{"Id", "Number", Int32},
                        {"A", "First text", String, 80},
                        {"B", "Second text", String, 80},
                        {"Amount", "Amount", Decimal, 31, 8},
                        {"Big", "Big", Int64},
                        {"LastChangeDateTime", "Changed", Timestamp}};
    set().keyLength = hasKey ? 1 : 0;
    for (const sample::Row& row : rows)
        put(row);
    state()->clockAhead += std::chrono::hours(1);
    add();
    must(edit([](Table& table) { table.limits.rejectPercent = 100; }));
}

void Items::put(sample::Row row)
{
    state()->clockAhead += std::chrono::hours(1);
    row.resize(set().properties.size() - 1);
    row.emplace_back(state()->time("%Y-%m-%dT%H:%M:%SZ"));
    set().put(row);
    state()->clockAhead += std::chrono::hours(1);
}

void Items::erase(int id)
{
    set().erase(set().seek({std::to_string(id)}, false));
}

Extraction Items::extraction(const QString& table) const
{
    return must(loadExtraction(workspace, must(workspace.get<Table>(table)).id));
}

// NOLINTBEGIN(readability-make-member-function-const): they change the workspace.
Result<Table> Items::edit(const std::function<void(Table&)>& change, const QString& table)
{
    Extraction edited = extraction(table);
    change(edited.table);
    return saveTable(workspace, edited, {});
}

Result<Table> Items::map(const ColumnChange& change)
{
    Extraction edited = extraction();
    TRY(changeColumn(edited.table, edited.model.entity, change));
    return saveTable(workspace, edited, {});
}
// NOLINTEND(readability-make-member-function-const)

void Items::on(MapRules::Event event, const QString& code)
{
    must(edit([&](Table& table) { table.rules.on(event) = {code}; }));
}

Rows Items::rejects(const Run& run) const
{
    Rows lines;
    for (const Reject& reject : must(rejectsOf(workspace, run.id, 100)))
        lines << reject.key + u'|' + reject.reason;
    return lines;
}

Rows Items::everything() const
{
    return sql("SELECT sql FROM sqlite_schema WHERE tbl_name = 'Things'") + sql("SELECT * FROM Things ORDER BY _id");
}

} // namespace decant::test
