// SPDX-License-Identifier: MIT
#include "core/workspace/Roles.h"

#include "core/query/ColumnFilter.h"
#include "core/workspace/Sharing.h"

namespace decant {

Result<Grant> grantFor(const Workspace& workspace, const Role& role, Shared what)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const std::vector<Mart> marts, catalog.all<Mart>());
    TRY_SET(AttachedCopy copy, AttachedCopy::open(workspace.paths().copy(), marts, {}));
    TRY_SET(const std::vector<Column> columns, copy.columnsOf(what.granted()));
    const Grant* old = role.grantOf(what);
    Grant grant = old ? *old : Grant{what.granted()};
    const std::vector<ColumnRule> rules = std::exchange(grant.columns, {});
    QHash<QString, QString> renamed;
    for (const Column& column : columns) {
        grant.columns.push_back({column.name, originOf(column), old ? treatmentOf(column, *old) : Treatment::Show});
        if (const auto rule = std::ranges::find(rules, originOf(column), &ColumnRule::origin);
            rule != rules.end() && rule->name != column.name)
            renamed.insert(rule->name, column.name);
    }
    if (!renamed.isEmpty()) {
        TRY_SET(grant.query, withRenamedFields(grant.query, namesIn(rules), renamed));
    }
    return grant;
}

void setGrant(Role& role, const Grant& grant)
{
    const auto old = std::ranges::find(role.grants, grant.what, &Grant::what);
    (old == role.grants.end() ? role.grants.emplace_back() : *old) = grant;
    std::erase_if(role.grants, [](const Grant& each) {
        return !each.isReadable && each.query.isEmpty() &&
               std::ranges::all_of(each.columns,
                                   [](const ColumnRule& rule) { return rule.treatment == Treatment::Show; });
    });
}

Result<> treatColumn(Grant& grant, const QString& column, Treatment treatment)
{
    ColumnRule* rule = findNamed(grant.columns, column.trimmed());
    if (!rule)
        return invalid(tr("There is no column %1.").arg(column), suggestName(column, namesIn(grant.columns)));
    rule->treatment = treatment;
    return {};
}

Result<Role> saveRole(const Workspace& workspace, Role role, const Cancel& cancel)
{
    TRY_SET(role.name, checkedName(role.name));
    role.databaseRole = role.databaseRole.trimmed();
    TRY_SET(const std::vector<Listed> others, workspace.list<Role>());
    const Dialect names(SqlDialect::Postgresql);
    for (const Listed& other : others)
        if (other.id != role.id && names.legal(other.name) == names.legal(role.name))
            return invalid(tr("A role named %1 already exists, and the two would share a schema.").arg(other.name),
                           tr("Choose another name."));
    TRY_SET(const std::vector<SharedName> all, listShared(workspace));
    std::erase_if(role.grants,
                  [&](const Grant& grant) { return std::ranges::count(all, grant.what, &SharedName::what) == 0; });
    for (const Grant& grant : role.grants) {
        Role trial{.grants = {grant}};
        trial.grants.front().isReadable = true;
        if (!grant.query.isEmpty())
            TRY(openShared(workspace, grant.what, trial, cancel));
    }
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY(catalog.save(role));
    return role;
}

Result<> removeRole(const Workspace& workspace, Id roleId, Approval approval, const Cancel&)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Role role, catalog.get<Role>(roleId));
    if (approval == Approval::Ask)
        return fail(Error::Kind::NeedsApproval,
                    tr("This removes the role %1, and what follows runs for it. What was exported or published stays.")
                        .arg(role.name));
    TRY(removeDeliveries(catalog, [&](const Delivery& each) { return each.roleId == roleId; }));
    return catalog.remove<Role>(roleId);
}

} // namespace decant
