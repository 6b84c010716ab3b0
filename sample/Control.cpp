// SPDX-License-Identifier: MIT
#include "sample/Control.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace sample {
namespace {

void change(Dataset& rows, size_t stampColumn, const std::string& stamp, size_t updates, size_t deletes)
{
    const size_t size = rows.size();
    for (size_t i = 0; i < std::min(updates, size); ++i) {
        Row row = rows.row(i * size / std::min(updates, size));
        row[stampColumn] = stamp;
        rows.put(row);
    }
    deletes = std::min(deletes, size);
    for (size_t i = deletes; i > 0; --i)
        rows.erase(i * size / deletes - 1);
}

} // namespace

std::string control(State& state, const std::string& line)
{
    std::istringstream words(line);
    std::string command;
    std::string name;
    size_t updates = 0;
    size_t deletes = 0;
    words >> command >> name >> updates >> deletes;
    if (command == "stats")
        return std::to_string(std::exchange(state.requestCount, 0)) + ' ' +
               std::to_string(std::exchange(state.valuesSent, 0));

    const bool isTable = state.instance.find(name) != nullptr;
    if (command != "change" || (!isTable && std::ranges::count(state.odata.sets, name, &Dataset::name) == 0))
        return "Type: change SET UPDATES DELETES, or: stats";
    Dataset& rows = isTable ? state.instance.table(name).rows : state.odata.set(name);
    const std::optional<size_t> stamp = rows.columnOf(isTable ? "sys_updated_on" : "LastChangeDateTime");
    if (!stamp && updates > 0)
        return name + " has no change stamp";
    change(rows, stamp.value_or(0), state.time(isTable ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%dT%H:%M:%SZ"), updates, deletes);
    return std::to_string(rows.size());
}

} // namespace sample
