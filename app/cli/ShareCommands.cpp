// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/Terminal.h"
#include "core/catalog/DefinitionJson.h"
#include "core/workspace/Sharing.h"
#include "core/workspace/Subjects.h"
#include "core/workspace/Warehouses.h"

#include <QFileInfo>
#include <QJsonArray>

#include <iostream>

namespace decant::cli {

namespace {

Result<Id> roleIn(const Call& call)
{
    TRY_SET(const Role role, call.has("--role") ? call.workspace.get<Role>(call.text("--role")) : Role());
    return role.id;
}

Sending sendingOf(const Call& call)
{
    return {{.columns = call.names("--fields"), .query = call.text("--query"), .search = call.text("--search")},
            call.has("--semicolon") ? ';' : ',',
            [](qint64 rows) {
                if (showsProgress())
                    std::cerr << formatCount(rows).toStdString() << '\r';
            }};
}

Result<Sent> send(const Call& call, const Delivery& delivery)
{
    TRY_SET(Sent sent, deliver(call.workspace, delivery, sendingOf(call), call.cancel));
    if (call.has("--after-runs"))
        TRY(saveDelivery(call.workspace, delivery, call.cancel));
    return sent;
}

Result<> exportTable(const Call& call)
{
    if (call.has("--after-runs") && (call.has("--fields") || call.has("--search") || call.has("--semicolon")))
        return invalid(tr("What follows runs takes only a query and a role."));
    Delivery delivery{.path = call.text("--to"), .query = call.text("--query")};
    TRY_SET(delivery.roleId, roleIn(call));
    if (call.has("--snapshots")) {
        TRY_SET(delivery.keptDays, call.number("--snapshots", 0));
    }
    const Result<Shared> what = sharedNamed(call.workspace, call.text("TABLE"));
    const Result<Subject> other = subjectNamed(call.workspace, call.text("TABLE"));
    if (!what && (!other || call.has("--role") || call.has("--snapshots") || call.has("--after-runs")))
        return Failure(what.error());
    delivery.what = what.value_or(Shared());
    TRY_SET(const Sent sent, what ? send(call, delivery)
                                  : exportSubject(call.workspace, *other, delivery.path, sendingOf(call), call.cancel));
    call.out.result(sent.text, sent.facts);
    if (delivery.path.endsWith(".csv", Qt::CaseInsensitive) && isInteractive())
        Output::note(tr("A spreadsheet drops leading zeros when it opens CSV. XLSX keeps them."));
    return {};
}

Result<> publishTables(const Call& call)
{
    TRY_SET(const Warehouse warehouse, call.workspace.get<Warehouse>(call.text("--to")));
    TRY_SET(const Id roleId, roleIn(call));
    std::vector<Delivery> deliveries;
    for (const QString& name : call.names("TABLE")) {
        TRY_SET(const Shared what, sharedNamed(call.workspace, name));
        deliveries.push_back({.what = what, .roleId = roleId, .warehouseId = warehouse.id});
    }
    QJsonArray records;
    Result<> outcome;
    for (auto each = deliveries.begin(); each != deliveries.end() && outcome; ++each) {
        if (const Result<Sent> sent = send(call, *each))
            records << sent->facts;
        else
            outcome = records.isEmpty() ? Failure(sent.error()) : fail(sent.error().text());
    }
    if (!records.isEmpty())
        call.out.records(records, {"table", "target", "mode", "rows", "sent", "deleted"});
    return outcome;
}

Result<> ddl(const Call& call)
{
    TRY_SET(const Shared what, sharedNamed(call.workspace, call.text("TABLE")));
    TRY_SET(const SqlDialect dialect, call.choice("--dialect", SqlDialect::Postgresql));
    TRY_SET(const Id roleId, roleIn(call));
    TRY_SET(const QString sql, ddlFor(call.workspace, what, roleId, dialect,
                                      call.has("--schema") ? call.text("--schema") : Warehouse().schema, call.cancel));
    call.out.result(sql, QJsonObject{{"sql", sql}});
    return {};
}

Result<> save(const Call& call, Result<Warehouse> warehouse)
{
    TRY(warehouse);
    if (call.has("--url") && call.has("--odbc"))
        return invalid(tr("Give %1 or %2, not both.").arg(u"--url", u"--odbc"));
    if (call.has("--url") || call.has("--odbc")) {
        warehouse->isOdbc = call.has("--odbc");
        warehouse->address = call.text("--url") + call.text("--odbc");
    }
    const std::optional<SqlDialect> guessed =
        call.has("--odbc") ? dialectOfDriver(warehouse->address) : warehouse->dialect;
    if (!guessed && !call.has("--dialect"))
        return invalid(tr("The connection string does not say which kind of database it is."), tr("Give --dialect."));
    TRY_SET(warehouse->dialect, call.choice("--dialect", guessed.value_or(SqlDialect::Postgresql)));
    warehouse->schema = call.has("--schema") ? call.text("--schema") : warehouse->schema;
    if (call.has("--secret-env"))
        warehouse->secret = {SecretRef::Place::Environment, call.text("--secret-env")};
    if (call.has("--secret-file"))
        warehouse->secret = {SecretRef::Place::File, QFileInfo(call.text("--secret-file")).absoluteFilePath()};
    std::optional<QString> password;
    if (call.has("--password")) {
        TRY_SET(password, askSecret(tr("Password for %1: ").arg(warehouse->name)));
    }
    TRY_SET(const Warehouse saved, saveWarehouse(call.workspace, *warehouse, password, call.cancel));
    call.out.result(tr("Saved the warehouse %1.").arg(saved.name), toJson(saved));
    return {};
}

template <class T>
Result<> list(const Call& call, const QStringList& members)
{
    TRY_SET(const Catalog catalog, call.workspace.catalog());
    TRY_SET(const std::vector<T> all, catalog.all<T>());
    QJsonArray records;
    for (const T& each : all) {
        QJsonObject record = toJson(each);
        record["id"] = each.id;
        records << record;
    }
    call.out.records(records, members);
    return {};
}

Result<> test(const Call& call)
{
    TRY_SET(const Warehouse warehouse, call.workspace.get<Warehouse>(call.text("NAME")));
    TRY_SET(const QString found, testWarehouse(call.workspace, warehouse, {}, call.cancel));
    call.out.result(found, QJsonObject{{"message", found}});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Warehouse warehouse, call.workspace.get<Warehouse>(call.text("NAME")));
    TRY(call.approved(
        [&](Approval approval) { return removeWarehouse(call.workspace, warehouse.id, approval, call.cancel); }));
    call.out.result(tr("Removed the warehouse %1.").arg(warehouse.name), QJsonObject{{"removed", warehouse.name}});
    return {};
}

Result<> stopDelivering(const Call& call)
{
    TRY_SET(const int id, call.number("ID", 0));
    TRY(removeDelivery(call.workspace, id));
    call.out.result(tr("It no longer follows runs."), QJsonObject{{"removed", id}});
    return {};
}

} // namespace

Commands shareCommands()
{
    const Parameter role{"--role", "ROLE", tr("Only what this role gets")};
    const Parameter afterRuns{"--after-runs", {}, tr("And again after each run that feeds it")};
    const Parameter schema{"--schema", "NAME", tr("The schema there (decant)")};
    const std::vector<Parameter> options{
        {"NAME"},
        {"--url", "URL", tr("Like postgresql://user@host:5432/database")},
        {"--odbc", "STRING", tr("A connection string, without the password")},
        {"--dialect", "DIALECT", tr("For ODBC: postgresql, sqlserver, synapse or snowflake")},
        schema,
        {"--secret-env", "VAR", tr("The environment variable that holds the password")},
        {"--secret-file", "FILE", tr("The owner-only file that holds it")},
        {"--password", {}, tr("Ask for it, and keep it in the keychain")}};
    return {{"export",
             tr("Write a table, a mart or a view to a file"),
             {{"TABLE"},
              {"--to", "FILE", tr("Ending in .csv, .jsonl, .xlsx, .parquet or .db"), true},
              queryOption(),
              role,
              {"--fields", "A,B", tr("Only these columns")},
              {"--search", "TEXT", tr("Rows whose text has words that start with these")},
              {"--semicolon", {}, tr("CSV with semicolons and decimal commas")},
              {"--snapshots", "DAYS", tr("FILE is a folder of dated Parquet files, kept so long; 0 for ever")},
              afterRuns},
             exportTable},
            {"publish",
             tr("Make a warehouse's tables equal to these"),
             {{"TABLE..."}, {"--to", "WAREHOUSE", tr("Its name"), true}, role, afterRuns},
             publishTables},
            {"ddl",
             tr("Show the statements that create a table"),
             {{"TABLE"},
              {"--dialect", "DIALECT", tr("sqlite, postgresql, sqlserver, synapse or snowflake"), true},
              schema,
              role},
             ddl},
            {"warehouse add", tr("Add a warehouse; makes no request"), options,
             [](const Call& call) { return save(call, Warehouse{.name = call.text("NAME")}); }},
            {"warehouse edit", tr("Change a warehouse"), options,
             [](const Call& call) { return save(call, call.workspace.get<Warehouse>(call.text("NAME"))); }},
            {"warehouse list",
             tr("List the warehouses"),
             {},
             [](const Call& call) { return list<Warehouse>(call, {"name", "dialect", "schema", "address"}); }},
            {"warehouse test", tr("Log on to a warehouse"), {{"NAME"}}, test},
            {"warehouse remove", tr("Remove a warehouse; its tables stay there"), {{"NAME"}, yesFlag()}, remove},
            {"delivery list",
             tr("List the exports and publishes that follow runs"),
             {},
             [](const Call& call) { return list<Delivery>(call, {"id", "name", "query"}); }},
            {"delivery remove", tr("Stop one of them"), {{"ID"}}, stopDelivering}};
}

} // namespace decant::cli
