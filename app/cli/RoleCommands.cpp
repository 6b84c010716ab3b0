// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/workspace/Roles.h"
#include "core/workspace/Sharing.h"

#include <QJsonArray>

namespace decant::cli {

namespace {

Result<> edit(const Call& call, Role& role, const QString& table, const std::function<Result<>(Grant&)>& change)
{
    TRY_SET(const Shared what, sharedNamed(call.workspace, table));
    TRY_SET(Grant grant, grantFor(call.workspace, role, what));
    TRY(change(grant));
    setGrant(role, grant);
    return {};
}

/// Either name may have a dot in it.
Result<> treat(const Call& call, Role& role, const QString& path, Treatment treatment)
{
    qsizetype dot = path.indexOf(u'.');
    for (qsizetype next = dot; next >= 0; next = path.indexOf(u'.', next + 1))
        dot = sharedNamed(call.workspace, path.first(next)) ? next : dot;
    if (dot < 0)
        return invalid(tr("Name a column as TABLE.COLUMN, and not as %1.").arg(path));
    return edit(call, role, path.first(dot),
                [&](Grant& grant) { return treatColumn(grant, path.sliced(dot + 1), treatment); });
}

Result<> applyOptions(const Call& call, Role& role)
{
    for (const QString& option : {u"--grant"_s, u"--revoke"_s})
        for (const QString& table : call.given.value(option))
            TRY(edit(call, role, table, [&](Grant& grant) {
                grant.isReadable = option == "--grant";
                return Result<>();
            }));
    for (const auto& [option, treatment] : {std::pair(u"--show"_s, Treatment::Show), {u"--hide"_s, Treatment::Hide}})
        for (const QString& path : call.given.value(option))
            TRY(treat(call, role, path, treatment));
    for (const QString& text : call.given.value("--mask")) {
        const std::optional<Treatment> mask = fromName<Treatment>(text.section(u'=', -1).trimmed());
        if (mask <= Treatment::Hide)
            return invalid(tr("A mask is TABLE.COLUMN=redact, =hash or =last4."));
        TRY(treat(call, role, text.section(u'=', 0, -2), *mask));
    }
    QSet<QString> filtered;
    for (const QString& text : call.given.value("--rows")) {
        const QString table = text.section(u'=', 0, 0).trimmed();
        if (!text.contains(u'=') || filtered.contains(table.toLower()))
            return invalid(tr("Give one TABLE=QUERY for %1.").arg(table), tr("Join its conditions with ^."));
        filtered << table.toLower();
        TRY(edit(call, role, table, [&](Grant& grant) {
            grant.query = text.section(u'=', 1);
            return Result<>();
        }));
    }
    return {};
}

Result<QJsonArray> recordsOf(const Call& call, const Role& role)
{
    TRY_SET(const std::vector<SharedName> all, listShared(call.workspace));
    QJsonArray records;
    for (const SharedName& each : all) {
        if (each.what.kind == Shared::Kind::Display || !role.grantOf(each.what))
            continue;
        TRY_SET(const Grant grant, grantFor(call.workspace, role, each.what));
        QStringList rules;
        for (const ColumnRule& rule : grant.columns)
            if (rule.treatment != Treatment::Show)
                rules << rule.name + u'=' + nameOf(rule.treatment);
        records << QJsonObject{
            {"table", each.name}, {"granted", grant.isReadable}, {"columns", rules.join(", ")}, {"rows", grant.query}};
    }
    return records;
}

Result<> save(const Call& call, Result<Role> role)
{
    TRY(role);
    role->databaseRole = call.has("--database-role") ? call.text("--database-role") : role->databaseRole;
    TRY(applyOptions(call, *role));
    TRY_SET(const Role saved, saveRole(call.workspace, *role, call.cancel));
    TRY_SET(const QJsonArray grants, recordsOf(call, saved));
    call.out.result(tr("Saved the role %1.").arg(saved.name), QJsonObject{{"name", saved.name}, {"grants", grants}});
    return {};
}

Result<> list(const Call& call)
{
    TRY_SET(const std::vector<Listed> roles, call.workspace.list<Role>());
    QJsonArray records;
    for (const Listed& role : roles)
        records << QJsonObject{{"name", role.name}};
    call.out.records(records, {"name"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const Role role, call.workspace.get<Role>(call.text("NAME")));
    TRY_SET(const QJsonArray grants, recordsOf(call, role));
    call.out.records(grants, {"table", "granted", "columns", "rows"});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const Role role, call.workspace.get<Role>(call.text("NAME")));
    TRY(call.approved([&](Approval approval) { return removeRole(call.workspace, role.id, approval, call.cancel); }));
    call.out.result(tr("Removed the role %1.").arg(role.name), QJsonObject{{"removed", role.name}});
    return {};
}

} // namespace

Commands roleCommands()
{
    const std::vector<Parameter> options{
        {"NAME"},
        {"--grant", "TABLE...", tr("A table or a mart, with the columns that it has now")},
        {"--revoke", "TABLE...", tr("Take that back")},
        {"--hide", "TABLE.COLUMN...", tr("Leave the column out")},
        {"--show", "TABLE.COLUMN...", tr("Give a hidden, masked or new column as it is")},
        {"--mask", "TABLE.COLUMN=MASK...", tr("redact, hash or last4")},
        {"--rows", "TABLE=QUERY...", tr("Only the rows that match")},
        {"--database-role", "NAME", tr("That may read what is published; the role's own name by default")}};
    return {{"role add", tr("Add a role, which gets nothing but its grants"), options,
             [](const Call& call) { return save(call, Role{.name = call.text("NAME")}); }},
            {"role edit", tr("Change a role"), options,
             [](const Call& call) { return save(call, call.workspace.get<Role>(call.text("NAME"))); }},
            {"role list", tr("List the roles"), {}, list},
            {"role show", tr("Show what a role gets"), {{"NAME"}}, show},
            {"role remove", tr("Remove a role"), {{"NAME"}, yesFlag()}, remove}};
}

} // namespace decant::cli
