// SPDX-License-Identifier: MIT
#include "tests/support/Harness.h"

#include "core/extract/Extraction.h"
#include "core/workspace/Systems.h"
#include "sample/ErpData.h"

namespace decant::test {
namespace {

sample::State stateWith(size_t thingCount)
{
    sample::State state;
    std::ranges::move(sample::erpData({.orders = 600, .postings = 3000}), std::back_inserter(state.odata.sets));
    state.odata.sets.push_back(things(thingCount));
    return state;
}

QString numberText(double number)
{
    return QString::number(number, 'g', 15);
}

/// What the storage rules make of one of the sample server's values.
QString expectedText(sample::Type type, const sample::Text& value)
{
    using enum sample::Type;
    if (!value)
        return u"NULL"_s;
    QString text = QString::fromStdString(*value);
    if (type == Boolean)
        return text == "true" ? u"1"_s : u"0"_s;
    if (type == Decimal || type == Double)
        return numberText(text.toDouble());
    return type == Timestamp ? text.replace(u'T', u' ').remove(u'Z') : text;
}

} // namespace

QDateTime InstantClock::now() const
{
    return Clock::now().addMSecs(waitedMilliseconds);
}

Result<> InstantClock::wait(std::chrono::milliseconds duration, const Cancel& cancel)
{
    waitedMilliseconds += duration.count();
    return cancel.check();
}

Result<> MemoryKeychain::write(const QString& entry, const QString& secret, const Cancel&)
{
    entries.insert(entry, secret);
    return {};
}

Result<> MemoryKeychain::remove(const QString& entry, const Cancel&)
{
    entries.remove(entry);
    return {};
}

sample::Dataset things(size_t rows)
{
    using enum sample::Type;
    sample::Dataset set;
    set.name = "Things";
    set.label = "Odds and ends";
    set.properties = {{"Id", "Number", Int32}, {"Name", "Name", String, 40}, {"Amount", "Amount", Decimal, 15, 2}};
    set.generate(rows, [](size_t row, size_t column) {
        const std::string number = std::to_string(row + 1);
        return std::array{number + '0', "thing " + number, number + ".50"}.at(column);
    });
    return set;
}

Result<Rows> querySql(const QString& workspaceFolder, const QString& sql)
{
    TRY_SET(sqlite::Database database, sqlite::Database::open(Paths{workspaceFolder}.copy(), {}));
    TRY_SET(sqlite::Statement statement, database.prepare(sql));
    Rows rows;
    TRY(statement.forEach([&](const sqlite::Statement& row) {
        QStringList values;
        for (int i = 0; i < row.width(); ++i) {
            const Value value = row.value(i);
            if (const auto* real = std::get_if<double>(&value))
                values << numberText(*real);
            else
                values << (value == Value() ? u"NULL"_s : toQString(row.text(i)));
        }
        rows << values.join(u'|');
    }));
    return rows;
}

Harness::Harness(size_t thingCount, const QString& path, const sample::Listening& listening)
    : server(stateWith(thingCount), listening),
      workspace(must(Workspace::open(folder.filePath("workspace"), {clock, keychain}))),
      system{.name = "ERP", .url = QString::fromStdString(server.origin()) + path}
{
    saveSystem();
}

void Harness::onPage(
    const std::function<std::optional<sample::Reply>(int, const sample::Request&, sample::State&)>& hook)
{
    state()->hook = [hook, page = 0](const sample::Request& request, sample::State& state) mutable {
        return request.path.find('$') == std::string::npos ? hook(++page, request, state) : std::nullopt;
    };
}

void Harness::serve(const std::string& metadata, const std::map<std::string, std::string>& bodies)
{
    state()->hook = [=](const sample::Request& request, sample::State&) {
        if (request.path.ends_with("$metadata"))
            return sample::Reply{200, metadata, "application/xml; charset=utf-8"};
        const bool isPastTheRows = request.has("$skip") || request.option("$filter").find(" gt ") != std::string::npos;
        for (const auto& [end, body] : bodies)
            if (request.path.ends_with(end))
                return sample::Reply{200, isPastTheRows ? R"({"value":[]})" : body};
        return sample::Reply{404};
    };
}

QStringList Harness::takeRequests()
{
    QStringList targets;
    for (const sample::Request& request : std::exchange(state()->requests, {}))
        targets << QUrl::fromPercentEncoding(QByteArray::fromStdString(request.target));
    return targets;
}

void Harness::saveSystem(const Secrets& typed)
{
    system = must(decant::saveSystem(workspace, system, typed, Approval::Given, {}));
}

// NOLINTBEGIN(readability-make-member-function-const): they change the workspace.
Table Harness::add(const QString& entity, const TableOptions& options)
{
    return must(addTables(workspace, system.id, {entity}, options, {})).tables.front().table;
}

void Harness::change(const QString& table, const ColumnChange& change)
{
    Extraction extraction = must(loadExtraction(workspace, must(workspace.get<Table>(table)).id));
    must(changeColumn(extraction.table, extraction.model.entity, change));
    must(saveTable(workspace, extraction, {}));
}

// NOLINTEND(readability-make-member-function-const)

Run Harness::run(const QString& table, const RunOptions& options, const Cancel& cancel)
{
    const Result<Table> known = workspace.get<Table>(table);
    const Id id = known ? known->id : add(table).id;
    return must(extract(must(orderRun(workspace, id, options)), cancel, [](const Run&) {}));
}

QString Harness::log(const Run& run) const
{
    QStringList lines;
    for (const LogLine& line : must(runLog(workspace, run.id)))
        lines << line.text;
    return lines.join(u'\n');
}

Rows Harness::stored(const QString& table) const
{
    QStringList columns;
    for (const Column& column : must(workspace.get<Table>(table)).columns)
        columns << sqlite::quoted(column.name);
    Rows rows = sql(u"SELECT %1 FROM %2"_s.arg(columns.join(u','), sqlite::quoted(table)));
    rows.sort();
    return rows;
}

Rows Harness::source(const std::string& name)
{
    const sample::Dataset& data = set(name);
    Rows rows;
    for (size_t position = 0; position < data.size(); ++position) {
        QStringList values;
        for (size_t column = 0; column < data.properties.size(); ++column)
            values << expectedText(data.properties[column].type, data.value(position, column));
        rows << values.join(u'|');
    }
    rows.sort();
    return rows;
}

QString outcome(const Run& run)
{
    const RunCounts& counts = run.counts;
    if (run.status != Run::Status::Succeeded)
        return (nameOf(run.status) + u' ' + run.error).trimmed();
    return u"succeeded +%1 ~%2 =%3 -%4"_s.arg(counts.inserted)
        .arg(counts.updated)
        .arg(counts.unchanged)
        .arg(counts.deleted);
}

} // namespace decant::test
