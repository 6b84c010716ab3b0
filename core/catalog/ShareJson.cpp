// SPDX-License-Identifier: MIT
#include "core/catalog/JsonCodec.h"
#include "core/catalog/Share.h"

/// The stored form of what is shared.
namespace decant {

// Inline, so that the codec finds these by their arguments.
inline namespace {

void members(Mart& mart, const auto& visit)
{
    visit("name", mart.name);
    visit("sql", mart.sql);
    visit("materialized", mart.isMaterialized);
}

void members(Shared& shared, const auto& visit)
{
    visit("kind", shared.kind);
    visit("id", shared.id);
}

void members(ColumnRule& rule, const auto& visit)
{
    visit("name", rule.name);
    visit("origin", rule.origin);
    visit("treatment", rule.treatment);
}

void members(Grant& grant, const auto& visit)
{
    visit("what", grant.what);
    visit("readable", grant.isReadable);
    visit("columns", grant.columns);
    visit("query", grant.query);
}

void members(Role& role, const auto& visit)
{
    visit("name", role.name);
    visit("database_role", role.databaseRole);
    visit("grants", role.grants);
}

void members(Warehouse& warehouse, const auto& visit)
{
    visit("name", warehouse.name);
    visit("odbc", warehouse.isOdbc);
    visit("address", warehouse.address);
    visit("dialect", warehouse.dialect);
    visit("schema", warehouse.schema);
    visit("secret_place", warehouse.secret.place);
    visit("secret_name", warehouse.secret.name);
}

void members(Delivery& delivery, const auto& visit)
{
    visit("name", delivery.name);
    visit("what", delivery.what);
    visit("role_id", delivery.roleId);
    visit("warehouse_id", delivery.warehouseId);
    visit("path", delivery.path);
    visit("query", delivery.query);
    visit("kept_days", delivery.keptDays);
}

} // namespace

DECANT_STORED(Mart);
DECANT_STORED(Role);
DECANT_STORED(Warehouse);
DECANT_STORED(Delivery);

} // namespace decant
