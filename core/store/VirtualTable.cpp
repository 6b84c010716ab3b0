// SPDX-License-Identifier: MIT
#include "core/store/VirtualTable.h"

#include "core/store/RowHash.h"
#include "core/store/Schema.h"

#include <QScopedValueRollback>
#include <map>
#include <sqlite3.h>
#include <unordered_map>

namespace decant {
namespace {

using Constraint = VirtualTable::Constraint;

struct Registered {
    VirtualTableOffer offer;
    VirtualTableState& state;

    int report(const Error& happened) const
    {
        state.error = happened;
        return SQLITE_ERROR;
    }
};

struct Connected : sqlite3_vtab {
    const Registered* registered = nullptr;
    std::unique_ptr<VirtualTable> table;
};

struct Cursor : sqlite3_vtab_cursor {
    std::unique_ptr<VirtualTable::Scan> scan;
    bool hasRow = false;
    std::vector<size_t> used;
    std::optional<std::int64_t> rowId;
    std::unordered_map<std::int64_t, qint64> timesSeen;

    /// The same in every scan: from its values, and from how many rows before it had those.
    std::int64_t identify()
    {
        if (rowId)
            return *rowId;
        RowHash hash;
        for (const size_t column : used)
            hash.add(scan->value(column));
        hash.add(std::int64_t{++timesSeen[hash.value()]});
        return rowId.emplace(hash.value());
    }

    Connected& connected() const { return *static_cast<Connected*>(pVtab); }
};

Cursor& own(sqlite3_vtab_cursor* cursor)
{
    return *static_cast<Cursor*>(cursor);
}

int connect(sqlite3* database, void* data, int, const char* const*, sqlite3_vtab** made, char**)
{
    auto connected = std::make_unique<Connected>();
    connected->registered = static_cast<const Registered*>(data);
    Result<std::unique_ptr<VirtualTable>> table = connected->registered->offer.open();
    if (!table)
        return connected->registered->report(table.error());
    connected->table = std::move(*table);
    QStringList columns;
    QStringList key;
    for (const Column& column : connected->table->columns()) {
        columns << sqlite::quoted(column.name) + u' ' + schema::sqlType(column.type);
        if (column.type == FieldType::Decimal)
            connected->registered->state.decimalColumns << connected->registered->offer.name + u'.' + column.name;
        key << QStringList(column.isKey ? 1 : 0, sqlite::quoted(column.name));
    }
    // For an OR and an outer join, SQLite tells the rows of several scans apart: by the primary key, or else by rowid.
    const QString form =
        key.isEmpty() ? u"CREATE TABLE x (%1)%2"_s : u"CREATE TABLE x (%1, PRIMARY KEY (%2)) WITHOUT ROWID"_s;
    const QScopedValueRollback declaring(connected->registered->state.isDeclaring, true);
    const int code = sqlite3_declare_vtab(database, form.arg(columns.join(", "), key.join(", ")).toUtf8().constData());
    *made = code == SQLITE_OK ? connected.release() : nullptr;
    return code;
}

std::optional<Operator> operatorOf(sqlite3_index_info* info, int index)
{
    static const std::map<int, Operator> known{{SQLITE_INDEX_CONSTRAINT_EQ, Operator::Equal},
                                               {SQLITE_INDEX_CONSTRAINT_LT, Operator::Less},
                                               {SQLITE_INDEX_CONSTRAINT_LE, Operator::LessOrEqual},
                                               {SQLITE_INDEX_CONSTRAINT_GT, Operator::Greater},
                                               {SQLITE_INDEX_CONSTRAINT_GE, Operator::GreaterOrEqual}};
    const auto& constraint = info->aConstraint[index];
    const auto found = known.find(constraint.op);
    if (!constraint.usable || constraint.iColumn < 0 || found == known.end() ||
        sqlite3_stricmp(sqlite3_vtab_collation(info, index), "BINARY") != 0)
        return std::nullopt;
    return sqlite3_vtab_in(info, index, 1) ? Operator::In : found->second;
}

/// The plan is the mask of used columns, then a column and an operator for each argument.
int bestIndex(sqlite3_vtab* base, sqlite3_index_info* info)
{
    const std::vector<Column>& columns = static_cast<Connected*>(base)->table->columns();
    const auto keyLength = std::ranges::count_if(columns, &Column::isKey);
    QByteArrayList plan{QByteArray::number(info->colUsed)};
    QSet<int> keyParts;
    double rows = 1e9;
    for (int i = 0; i < info->nConstraint; ++i) {
        const std::optional<Operator> op = operatorOf(info, i);
        if (!op)
            continue;
        const int column = info->aConstraint[i].iColumn;
        info->aConstraintUsage[i].argvIndex = static_cast<int>(plan.size() + 1) / 2;
        plan << QByteArray::number(column) << QByteArray::number(static_cast<int>(*op));
        const bool isExact = op == Operator::Equal || op == Operator::In;
        rows /= isExact ? 1e5 : 4;
        if (isExact && columns[column].isKey)
            keyParts << column;
    }
    rows = keyLength > 0 && keyParts.size() == keyLength ? 1 : std::max(rows, 10.0);
    info->estimatedRows = static_cast<sqlite3_int64>(rows);
    info->estimatedCost = 100 + rows;
    info->idxStr = sqlite3_mprintf("%s", plan.join(' ').constData());
    info->needToFreeIdxStr = 1;
    return SQLITE_OK;
}

int next(sqlite3_vtab_cursor* base)
{
    Cursor& cursor = own(base);
    const Result<bool> hasRow = cursor.scan ? cursor.scan->next() : false;
    cursor.hasRow = hasRow.value_or(false);
    cursor.rowId.reset();
    return hasRow ? SQLITE_OK : cursor.connected().registered->report(hasRow.error());
}

std::vector<Value> valuesOf(sqlite3_value* argument, bool isList, Arena& arena)
{
    std::vector<Value> values;
    sqlite3_value* each = argument;
    if (isList)
        sqlite3_vtab_in_first(argument, &each);
    while (each) {
        const Value value = sqlite::valueOf(each);
        if (const auto* text = std::get_if<std::string_view>(&value))
            values.emplace_back(arena.keep(*text));
        else if (value != Value())
            values.push_back(value);
        each = isList && sqlite3_vtab_in_next(argument, &each) == SQLITE_OK ? each : nullptr;
    }
    return values;
}

int filter(sqlite3_vtab_cursor* base, int, const char* planText, int count, sqlite3_value** arguments)
{
    Cursor& cursor = own(base);
    VirtualTable& table = *cursor.connected().table;
    const QByteArrayList plan = QByteArray(planText).split(' ');
    std::vector<size_t> used;
    for (size_t column = 0; column < table.columns().size(); ++column)
        if (((plan[0].toULongLong() >> std::min<size_t>(column, 63)) & 1) != 0)
            used.push_back(column);
    Arena arena;
    std::vector<Constraint> constraints;
    for (int i = 0; i < count; ++i) {
        const auto op = static_cast<Operator>(plan[2 + 2 * i].toInt());
        constraints.push_back({plan[1 + 2 * i].toULong(), op, valuesOf(arguments[i], op == Operator::In, arena)});
    }
    cursor.scan.reset();
    cursor.timesSeen.clear();
    cursor.used = used;
    // No value compares with NULL.
    if (std::ranges::none_of(constraints, [](const Constraint& each) { return each.values.empty(); })) {
        Result<std::unique_ptr<VirtualTable::Scan>> scan = table.scan(constraints, used);
        if (!scan)
            return cursor.connected().registered->report(scan.error());
        cursor.scan = std::move(*scan);
    }
    return next(base);
}

sqlite3_module makeModule()
{
    sqlite3_module module{};
    module.xConnect = connect;
    module.xBestIndex = bestIndex;
    module.xFilter = filter;
    module.xNext = next;
    module.xDisconnect = [](sqlite3_vtab* table) {
        delete static_cast<Connected*>(table);
        return SQLITE_OK;
    };
    module.xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
        *cursor = new Cursor();
        return SQLITE_OK;
    };
    module.xClose = [](sqlite3_vtab_cursor* cursor) {
        delete &own(cursor);
        return SQLITE_OK;
    };
    module.xEof = [](sqlite3_vtab_cursor* cursor) { return own(cursor).hasRow ? 0 : 1; };
    module.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) {
        sqlite::setResult(context, own(cursor).scan->value(column));
        return SQLITE_OK;
    };
    module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
        *id = own(cursor).identify();
        return SQLITE_OK;
    };
    return module;
}

} // namespace

void offerVirtualTable(sqlite::Database& database, const VirtualTableOffer& offer, VirtualTableState& state)
{
    static const sqlite3_module module = makeModule();
    sqlite3_create_module_v2(database.handle(), offer.name.toUtf8().constData(), &module, new Registered{offer, state},
                             [](void* owned) { delete static_cast<Registered*>(owned); });
}

} // namespace decant
