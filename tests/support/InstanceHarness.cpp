// SPDX-License-Identifier: MIT
#include "tests/support/InstanceHarness.h"

#include "core/sources/Sources.h"
#include "sample/ItsmData.h"

namespace decant::test {

InstanceHarness::InstanceHarness(size_t incidents) : Harness(0)
{
    instance() = sample::itsmData({.incidents = incidents, .events = 100});
    system = newSystem("servicenow");
    system.name = "ITSM";
    system.url = QString::fromStdString(server.origin());
    saveSystem();
}

sample::servicenow::Table& InstanceHarness::addTable(const std::string& name,
                                                     const std::vector<sample::Property>& columns)
{
    sample::servicenow::Table& added = instance().tables.emplace_back();
    added.rows.name = added.rows.label = name;
    added.rows.properties = {sample::servicenow::column("sys_id", "Sys ID", "GUID")};
    std::ranges::copy(columns, std::back_inserter(added.rows.properties));
    instance().describeTables();
    return added;
}

void InstanceHarness::setValue(size_t position, const std::string& field, const sample::Text& value,
                               const std::string& name)
{
    sample::Dataset& rows = table(name).rows;
    sample::Row row = rows.row(position);
    row.at(*rows.columnOf(field)) = value;
    rows.put(row);
}

void InstanceHarness::hide(size_t from, size_t end, const std::string& name)
{
    std::set<std::string> ids;
    for (size_t position = from; position < end; ++position)
        ids.insert(*table(name).rows.value(position, 0));
    table(name).hidesRow = [ids](const std::string& id) { return ids.contains(id); };
}

void InstanceHarness::onPage(
    const std::function<std::optional<sample::Reply>(int, const sample::Request&, sample::State&)>& hook,
    const std::string& name)
{
    state()->hook = [hook, name, page = 0](const sample::Request& request, sample::State& state) mutable {
        const bool isPage = request.path.ends_with('/' + name) && request.option("sysparm_fields") != "sys_id";
        return isPage ? hook(++page, request, state) : std::nullopt;
    };
}

Rows InstanceHarness::storedIds(const QString& name, const QString& field) const
{
    Rows rows = sql(u"SELECT sys_id, %1 FROM %2"_s.arg(field, name));
    rows.sort();
    return rows;
}

Rows InstanceHarness::readableIds(const std::string& name, const std::string& field)
{
    const sample::servicenow::Table& read = table(name);
    Rows rows;
    for (size_t position = 0; position < read.rows.size(); ++position)
        if (const std::string id = *read.rows.value(position, 0); !read.hidesRow || !read.hidesRow(id))
            rows << QString::fromStdString(id + '|' +
                                           read.rows.value(position, *read.rows.columnOf(field)).value_or("NULL"));
    rows.sort();
    return rows;
}

} // namespace decant::test
