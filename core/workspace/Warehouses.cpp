// SPDX-License-Identifier: MIT
#include "core/workspace/Warehouses.h"

#include "core/workspace/Sharing.h"

#include <QRegularExpression>

namespace decant {

namespace {

/// Secrets are kept and read as a system's are.
System keeperOf(const Warehouse& warehouse)
{
    return {.name = tr("warehouse %1").arg(warehouse.name), .logon = {.secret = warehouse.secret}};
}

Result<Warehouse> checked(Warehouse warehouse)
{
    static const QRegularExpression secret(uR"((^|[;?&])\s*(pwd|password|token|priv_key_file_pwd)\s*=)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    TRY_SET(warehouse.name, checkedName(warehouse.name));
    TRY_SET(warehouse.schema, checkedName(warehouse.schema));
    warehouse.address = warehouse.address.trimmed();
    const QUrl url(warehouse.isOdbc ? QString() : warehouse.address);
    if (warehouse.address.contains(secret) || !url.password().isEmpty())
        return invalid(tr("The address must not hold the password, since the workspace keeps it."),
                       tr("Give the password apart."));
    if (warehouse.isOdbc ? warehouse.address.isEmpty() : url.scheme() != "postgresql" && url.scheme() != "postgres")
        return invalid(tr("Give an address like postgresql://user@host:5432/database, or an ODBC connection string."));
    if (!warehouse.isOdbc)
        warehouse.dialect = SqlDialect::Postgresql;
    if (warehouse.dialect == SqlDialect::Sqlite)
        return invalid(tr("SQLite is no warehouse."), tr("Export to a .db file instead."));
    return warehouse;
}

} // namespace

Result<Warehouse> saveWarehouse(const Workspace& workspace, Warehouse warehouse, const std::optional<QString>& password,
                                const Cancel& cancel)
{
    TRY_SET(warehouse, checked(warehouse));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Warehouse before, warehouse.id == 0 ? Warehouse() : catalog.get<Warehouse>(warehouse.id));
    if (const Result<Warehouse> other = catalog.get<Warehouse>(warehouse.name); other && other->id != warehouse.id)
        return invalid(tr("A warehouse named %1 already exists.").arg(other->name), tr("Choose another name."));
    System keeper = keeperOf(warehouse);
    TRY(storeSecrets(keeper, {password}, workspace.paths().root, *workspace.services().keychain, cancel));
    warehouse.secret = keeper.logon.secret;
    TRY(catalog.save(warehouse));
    forgetSecrets(keeperOf(before), keeper, workspace.paths().root, *workspace.services().keychain, cancel);
    return warehouse;
}

Result<> removeWarehouse(const Workspace& workspace, Id warehouseId, Approval approval, const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Warehouse warehouse, catalog.get<Warehouse>(warehouseId));
    if (approval == Approval::Ask)
        return fail(Error::Kind::NeedsApproval,
                    tr("This removes the warehouse %1, and the publishes that follow runs. Its tables stay there.")
                        .arg(warehouse.name));
    TRY(removeDeliveries(catalog, [&](const Delivery& each) { return each.warehouseId == warehouseId; }));
    forgetSecrets(keeperOf(warehouse), {}, workspace.paths().root, *workspace.services().keychain, cancel);
    return catalog.remove<Warehouse>(warehouseId);
}

std::optional<SqlDialect> dialectOfDriver(const QString& connectionString)
{
    for (const auto& [word, dialect] : {std::pair("azuresynapse", SqlDialect::Synapse),
                                        {"sql server", SqlDialect::SqlServer},
                                        {"snowflake", SqlDialect::Snowflake},
                                        {"postgres", SqlDialect::Postgresql},
                                        {"psqlodbc", SqlDialect::Postgresql}})
        if (connectionString.contains(QLatin1String(word), Qt::CaseInsensitive))
            return dialect;
    return std::nullopt;
}

Result<std::unique_ptr<WarehouseLink>> connectTo(const Workspace& workspace, const Warehouse& warehouse,
                                                 const std::optional<QString>& password, const Cancel& cancel)
{
    TRY_SET(const Warehouse tidy, checked(warehouse));
    TRY_SET(const Secrets secrets, readSecrets(keeperOf(tidy), {password}, *workspace.services().keychain, cancel));
    return (tidy.isOdbc ? connectByOdbc : connectToPostgres)(tidy, secrets.logon.value_or(QString()), cancel);
}

Result<QString> testWarehouse(const Workspace& workspace, const Warehouse& warehouse,
                              const std::optional<QString>& password, const Cancel& cancel)
{
    TRY_SET(const auto link, connectTo(workspace, warehouse, password, cancel));
    TRY(link->execute(u"SELECT 1"_s));
    return tr("Connected to %1.").arg(warehouse.name);
}

} // namespace decant
