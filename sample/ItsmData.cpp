// SPDX-License-Identifier: MIT
#include "sample/ItsmData.h"

#include "sample/Dice.h"

#include <algorithm>
#include <array>

namespace sample {
namespace {

using servicenow::column;
using servicenow::sysId;
using servicenow::Table;

using Generate = std::function<Text(size_t row, Dice& dice)>;
using Columns = std::vector<std::pair<Property, Generate>>;

/// A table's size, and what sets its ids apart.
struct Ids {
    size_t rows;
    std::uint64_t salt;

    std::string of(size_t row) const { return sysId(row, rows, salt); }
    Generate any(std::uint64_t percent = 100) const
    {
        return [ids = *this, percent](size_t, Dice& dice) {
            return dice.below(100) < percent ? Text(ids.of(dice.below(ids.rows))) : Text();
        };
    }
};

constexpr std::array groupNames{"Service Desk", "Network",  "Database", "SAP Basis",
                                "Hardware",     "Software", "Security", "Facilities"};
constexpr Ids users{200, 11};
constexpr Ids groups{groupNames.size(), 12};
constexpr Ids items{300, 13};

Generate oneOf(const std::vector<std::string>& choices)
{
    return [choices](size_t, Dice& dice) { return choices[dice.below(choices.size())]; };
}

Generate instant(std::uint64_t firstDay)
{
    return [firstDay](size_t, Dice& dice) {
        return day(firstDay + dice.below(360)) + ' ' + timeOfDay(dice.below(86'400));
    };
}

Table make(const std::string& name, const std::string& label, const Ids& ids, std::uint64_t seed, Columns columns)
{
    columns.insert(columns.begin(),
                   {{column("sys_id", "Sys ID", "GUID"), [ids](size_t row, Dice&) { return ids.of(row); }},
                    {column("sys_created_on", "Created", "glide_date_time"), instant(720)},
                    {column("sys_updated_on", "Updated", "glide_date_time"), instant(1080)}});
    Table table;
    table.rows.name = name;
    table.rows.label = label;
    for (const auto& [property, generate] : columns)
        table.rows.properties.push_back(property);
    table.displayField = columns.at(3).first.name;
    table.rows.generate(ids.rows, [columns, seed](size_t row, size_t index) {
        Dice dice(seed, row, index);
        return columns[index].second(row, dice);
    });
    return table;
}

Columns taskColumns()
{
    const auto summary = [](size_t, Dice& dice) {
        std::string text =
            dice.pick({"VPN", "E-mail", "SAP GUI", "The printer", "The shared drive", "Wi-Fi", "Payroll"}) + ' ';
        text += dice.pick({"is slow", "does not start", "drops the connection", "refuses the logon"}) + " in ";
        return text + dice.pick({"München", "Zürich", "Lyon", "Leeds", "Linz"});
    };
    return {{column("number", "Number", "string"),
             [](size_t row, Dice&) { return "INC" + padded(10'001 + row * 7919 % 9'000'000, 7); }},
            {column("short_description", "Short description", "string"), summary},
            {column("state", "State", "integer"), oneOf({"1", "2", "2", "3", "6", "7", "7"})},
            {column("priority", "Priority", "integer"), oneOf({"1", "2", "3", "3", "4", "4"})},
            {column("active", "Active", "boolean"), oneOf({"true", "false"})},
            {column("assignment_group", "Assignment group", "reference", "sys_user_group"), groups.any(90)},
            {column("assigned_to", "Assigned to", "reference", "sys_user"), users.any(70)},
            {column("cmdb_ci", "Configuration item", "reference", "cmdb_ci"), items.any(60)},
            {column("opened_at", "Opened", "glide_date_time"), instant(720)},
            {column("time_worked", "Time worked", "timer"),
             [](size_t, Dice& d) { return "1970-01-01 " + timeOfDay(d.below(480) * 60); }},
            {column("work_notes", "Work notes", "journal_input"), [](size_t, Dice&) { return Text(); }},
            {column("sys_class_name", "Task type", "sys_class_name"), oneOf({"incident"})}};
}

std::vector<Table> taskTables(const Ids& ids, std::uint64_t seed)
{
    Columns columns = taskColumns();
    Table task = make("task", "Task", ids, seed, columns);
    task.choices = {{"state", "1", "Open"},
                    {"state", "2", "Work in Progress"},
                    {"state", "3", "Closed Complete"},
                    {"priority", "1", "1 - Critical"},
                    {"priority", "2", "2 - High"},
                    {"priority", "3", "3 - Moderate"},
                    {"priority", "4", "4 - Low"},
                    {"priority", "1", "1 - Kritisch", "de"}};

    columns.emplace_back(column("caller_id", "Caller", "reference", "sys_user"), users.any());
    columns.emplace_back(column("category", "Category", "string"),
                         oneOf({"network", "software", "hardware", "inquiry"}));
    Table incident = make("incident", "Incident", ids, seed, columns);
    incident.parent = "task";
    incident.choices = {{"state", "1", "New"},
                        {"state", "2", "In Progress"},
                        {"state", "3", "On Hold"},
                        {"state", "6", "Resolved"},
                        {"state", "7", "Closed"},
                        {"state", "1", "Neu", "de"},
                        {"category", "network", "Network"},
                        {"category", "software", "Software"},
                        {"category", "hardware", "Hardware"},
                        {"category", "inquiry", "Inquiry / Help"}};

    Table journal = make("sys_journal_field", "Journal entry", {ids.rows, 15}, seed,
                         {{column("name", "Name", "string"), oneOf({"incident"})},
                          {column("element", "Element", "string"), oneOf({"work_notes", "comments"})},
                          {column("element_id", "Element ID", "string"), ids.any()},
                          {column("value", "Value", "string"),
                           oneOf({"Restarted the service.", "Waiting for the caller.", "Passed to the vendor."})}});

    Table view;
    view.rows.name = "incident_caller";
    view.rows.label = "Incidents with their caller";
    view.viewOf = {{"inc", "incident"}, {"usr", "sys_user"}};
    for (const char* name : {"sys_id", "inc_sys_id", "inc_number", "inc_priority", "usr_sys_id"})
        view.rows.properties.push_back(column(name, name, "string"));
    view.rows.generate(ids.rows, [rows = incident.rows](size_t row, size_t index) {
        const Text value = rows.value(
            row, *rows.columnOf(std::array{"sys_id", "sys_id", "number", "priority", "caller_id"}.at(index)));
        return index == 0 ? "__ENC__" + *value : value;
    });
    return {task, incident, journal, view};
}

/// The other common tables, with a few rows each.
std::vector<Table> smallTables(std::uint64_t seed)
{
    const auto text = [](const std::string& name, const std::vector<std::string>& values) {
        return std::pair(column(name, name, "string"), oneOf(values));
    };
    const auto task = [&](const std::string& name, const std::string& label, std::uint64_t salt, const Columns& own) {
        Columns columns = taskColumns();
        columns.back().second = oneOf({name});
        columns.emplace_back(column("closed_at", "Closed", "glide_date_time"), instant(1080));
        columns.insert(columns.end(), own.begin(), own.end());
        return make(name, label, {40, salt}, seed, columns);
    };
    const Ids companies{5, 24};
    return {
        task("problem", "Problem", 17, {{column("known_error", "Known error", "boolean"), oneOf({"true", "false"})}}),
        task("change_request", "Change request", 18,
             {text("type", {"normal", "standard"}),
              {column("risk", "Risk", "integer"), oneOf({"2", "3"})},
              {column("start_date", "Planned start", "glide_date_time"), instant(720)},
              {column("end_date", "Planned end", "glide_date_time"), instant(1080)}}),
        task("sc_request", "Request", 19,
             {{column("requested_for", "Requested for", "reference", "sys_user"), users.any()}}),
        task("sc_req_item", "Requested item", 20,
             {{column("request", "Request", "reference", "sc_request"), Ids{40, 19}.any()},
              {column("quantity", "Quantity", "integer"), oneOf({"1", "2"})}}),
        make("cmn_location", "Location", {6, 21}, seed,
             {text("name", {"Plant", "Office"}), text("city", {"Linz", "Lyon"}), text("country", {"AT", "FR"})}),
        make("cmn_department", "Department", {6, 22}, seed,
             {text("name", {"Finance", "Purchasing"}),
              {column("dept_head", "Head", "reference", "sys_user"), users.any()},
              {column("company", "Company", "reference", "core_company"), companies.any()}}),
        make("core_company", "Company", companies, seed,
             {text("name", {"Nordstahl", "Alpentech"}),
              text("country", {"AT", "FR"}),
              {column("vendor", "Vendor", "boolean"), oneOf({"true", "false"})}})};
}

Table events(const Ids& ids, std::uint64_t seed)
{
    Columns columns;
    const auto addGroup = [&](int count, const std::string& name, const std::string& type, const Generate& generate) {
        for (int i = 1; i <= count; ++i)
            columns.emplace_back(column("u_" + name + '_' + std::to_string(i), name + ' ' + std::to_string(i), type),
                                 generate);
    };
    addGroup(12, "description", "string",
             oneOf({"Disk usage is above its threshold", "The job ended normally", "Heartbeat missed twice"}));
    addGroup(10, "source_code", "string", [](size_t, Dice& d) { return padded(d.below(9'999'999), 10); });
    addGroup(4, "related_item", "document_id", items.any(80));
    addGroup(4, "counter", "integer", [](size_t, Dice& d) { return std::to_string(d.below(100'000)); });
    addGroup(3, "measure", "decimal", [](size_t, Dice& d) { return money(d.below(9'999'999)); });
    addGroup(2, "seen_at", "glide_date_time", instant(720));
    addGroup(2, "flag", "boolean", oneOf({"true", "false"}));
    return make("u_event", "Monitoring event", ids, seed, columns);
}

} // namespace

servicenow::Instance itsmData(const ItsmSize& size)
{
    const std::uint64_t seed = size.seed;
    const auto numbered = [](const std::vector<std::string>& kinds, const std::string& separator) -> Generate {
        return [=](size_t row, Dice& dice) { return kinds[dice.below(kinds.size())] + separator + padded(row + 1, 3); };
    };
    servicenow::Instance instance{.userId = users.of(0)};
    std::ranges::move(taskTables({size.incidents, 14}, seed), std::back_inserter(instance.tables));
    instance.tables.push_back(
        make("sys_user", "User", users, seed,
             {{column("name", "Name", "string"), numbered({"Agent", "Buyer", "Engineer", "Planner", "Clerk"}, " ")},
              {column("user_name", "User ID", "string"), numbered({"user"}, "")},
              {column("user_password", "Password", "password"), oneOf({"********"})},
              {column("active", "Active", "boolean"), oneOf({"true", "true", "true", "false"})},
              {column("manager", "Manager", "reference", "sys_user"), users.any(80)},
              {column("preferred_language", "Language", "string"), oneOf({"en"})},
              {column("country", "Country code", "string"), oneOf({"DE"})}}));
    instance.tables.push_back(
        make("sys_user_group", "Group", groups, seed,
             {{column("name", "Name", "string"), [](size_t row, Dice&) { return groupNames.at(row); }},
              {column("manager", "Manager", "reference", "sys_user"), users.any()}}));
    instance.tables.push_back(
        make("cmdb_ci", "Configuration item", items, seed,
             {{column("name", "Name", "string"), numbered({"app", "db", "web", "printer", "switch"}, "-")},
              {column("asset_tag", "Asset tag", "string"), [](size_t, Dice& d) { return padded(d.below(99'999), 7); }},
              {column("cost", "Cost", "currency"), [](size_t, Dice& d) { return money(d.below(900'000)); }},
              {column("support_group", "Support group", "reference", "sys_user_group"), groups.any()}}));
    instance.tables.push_back(events({size.events, 16}, seed));
    std::ranges::move(smallTables(seed), std::back_inserter(instance.tables));
    instance.describeTables();
    return instance;
}

} // namespace sample
