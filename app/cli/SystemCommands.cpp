// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/Terminal.h"
#include "core/catalog/DefinitionJson.h"
#include "core/sources/Sources.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Systems.h"

#include <QJsonDocument>

namespace decant::cli {
namespace {

using Method = Logon::Method;

std::vector<Parameter> secretOptions()
{
    return {{"--secret-env", "VAR", tr("The environment variable that holds the password, key or passphrase")},
            {"--secret-file", "FILE", tr("The owner-only file that holds it")}};
}

std::vector<Parameter> systemOptions(bool isNew)
{
    std::vector<Parameter> options{
        {"NAME"},
        {"--url", "URL", tr("An OData service root, an SAP host or a ServiceNow instance"), isNew},
        {"--client", "NNN", tr("The SAP client")},
        {"--language", "XX", tr("The language of labels (EN for SAP; the user's for ServiceNow)")},
        {"--logon", "METHOD", tr("none, basic, oauth, api-key or certificate; the other options imply it")},
        {"--user", "USER", tr("The user, or the OAuth client id")},
        {"--token-url", "URL", tr("The OAuth token service")},
        {"--grant", "GRANT", tr("The OAuth grant: client-credentials, password or refresh-token")},
        {"--account", "USER", tr("The user of the password grant")},
        {"--grant-secret-env", "VAR",
         tr("The environment variable that holds that user's password, or the refresh token")},
        {"--grant-secret-file", "FILE", tr("The owner-only file that holds it")},
        {"--scope", "SCOPE", tr("The OAuth scope")},
        {"--token-basic", {}, tr("Send the OAuth client as a Basic header, not in the form")},
        {"--api-key-header", "HEADER", tr("The header that carries the API key (APIKey or x-sn-apikey)")},
        {"--cert", "FILE", tr("The client certificate: PEM or PKCS #12")},
        {"--cert-key", "FILE", tr("Its private key, when that is a file of its own")},
        {"--ca-file", "FILE", tr("A private CA to trust")},
        {"--allow-http", {}, tr("Allow plain http beyond this machine")},
        {"--proxy", "PROXY", tr("desktop (the default), none, or host:port")},
        {"--proxy-user", "USER", tr("The proxy's user")},
        {"--proxy-secret-env", "VAR", tr("The environment variable that holds the proxy's password")},
        {"--proxy-secret-file", "FILE", tr("The owner-only file that holds it")},
        {"--table-reader", "FUNCTION", tr("For sap-rfc: the function that reads tables (RFC_READ_TABLE)")},
        {"--parallel", "N", tr("The most requests at once (4)")},
        {"--timeout", "SECONDS", tr("How long the system may stay silent (120)")},
        {"--hours", "HOURS", tr("Allowed hours for schedules, like 22:00-06:00; empty for all")},
        {"--paused", {}, tr("Hold back its schedules, for maintenance")},
        {"--no-paused", {}, tr("Let them go on")},
        isNew ? Parameter{"--kind", "KIND", tr("odata (the default), servicenow or sap-rfc")}
              : Parameter{"--name", "NAME", tr("A new name")}};
    std::ranges::move(secretOptions(), std::back_inserter(options));
    if (!isNew)
        options.push_back(yesFlag());
    return options;
}

Result<> applySecretPlace(const Call& call, const QString& prefix, SecretRef& secret)
{
    if (call.has(prefix + "-env") && call.has(prefix + "-file"))
        return invalid(tr("Give either %1-env or %1-file.").arg(prefix));
    if (call.has(prefix + "-env"))
        secret = {SecretRef::Place::Environment, call.text(prefix + "-env")};
    if (call.has(prefix + "-file"))
        secret = {SecretRef::Place::File, call.text(prefix + "-file")};
    return {};
}

Method impliedMethod(const Call& call, Method current)
{
    if (call.has("--token-url") || call.has("--grant"))
        return Method::OAuth;
    if (call.has("--api-key-header"))
        return Method::ApiKey;
    if (call.has("--cert"))
        return Method::Certificate;
    return call.has("--user") && current != Method::OAuth ? Method::Basic : current;
}

Result<> applyOptions(const Call& call, System& system)
{
    Logon& logon = system.logon;
    const std::initializer_list<std::pair<QString, QString*>> texts{{"--name", &system.name},
                                                                    {"--account", &logon.account},
                                                                    {"--url", &system.url},
                                                                    {"--client", &system.client},
                                                                    {"--language", &system.language},
                                                                    {"--user", &logon.user},
                                                                    {"--token-url", &logon.tokenUrl},
                                                                    {"--scope", &logon.scope},
                                                                    {"--api-key-header", &logon.header},
                                                                    {"--cert", &logon.certificateFile},
                                                                    {"--cert-key", &logon.keyFile},
                                                                    {"--ca-file", &system.caFile},
                                                                    {"--hours", &system.allowedHours},
                                                                    {"--table-reader", &system.tableReader},
                                                                    {"--proxy-user", &system.proxy.user}};
    for (const auto& [option, member] : texts)
        if (call.has(option))
            *member = call.text(option);
    TRY_SET(system.parallel, call.number("--parallel", system.parallel));
    TRY_SET(system.timeoutSeconds, call.number("--timeout", system.timeoutSeconds));
    TRY_SET(system.isPaused, call.isOn("--paused", system.isPaused));
    logon.clientInHeader |= call.has("--token-basic");
    system.allowHttp |= call.has("--allow-http");
    if (call.has("--proxy")) {
        system.proxy.mode = fromName<Proxy::Mode>(call.text("--proxy")).value_or(Proxy::Mode::Manual);
        system.proxy.address = call.text("--proxy");
    }
    if (call.has("--proxy-user") && system.proxy.mode != Proxy::Mode::Manual)
        return invalid(tr("--proxy-user needs --proxy host:port."));

    TRY_SET(const Method method, call.choice("--logon", impliedMethod(call, logon.method)));
    if (std::exchange(logon.method, method) != method)
        logon.secret = {};
    TRY_SET(const Logon::Grant grant, call.choice("--grant", logon.grant));
    if (std::exchange(logon.grant, grant) != grant)
        logon.grantSecret = {};
    TRY(applySecretPlace(call, "--grant-secret", logon.grantSecret));
    TRY(applySecretPlace(call, "--secret", logon.secret));
    if (method == Method::None && logon.secret.place != SecretRef::Place::None)
        return invalid(tr("A secret needs a logon to go with it, such as --user or --api-key-header."));
    return applySecretPlace(call, "--proxy-secret", system.proxy.secret);
}

Result<> save(const Call& call, System system)
{
    TRY(applyOptions(call, system));
    TRY_SET(system, completed(system));
    Secrets typed;
    if (needsSecret(system.logon) && system.logon.secret.place == SecretRef::Place::None) {
        TRY_SET(typed.logon, askSecret(tr("Password or key for %1: ").arg(system.name)));
    }
    if (needsGrantSecret(system.logon) && system.logon.grantSecret.place == SecretRef::Place::None) {
        TRY_SET(typed.grant, askSecret(tr("The account's password, or the refresh token: ")));
    }
    if (!system.proxy.user.isEmpty() && system.proxy.secret.place == SecretRef::Place::None) {
        TRY_SET(typed.proxy, askSecret(tr("Proxy password: ")));
    }
    return call.approved([&](Approval approval) -> Result<> {
        TRY_SET(const System saved, saveSystem(call.workspace, system, typed, approval, call.cancel));
        call.out.result(tr("Saved the system %1.").arg(saved.name), toJson(saved));
        return {};
    });
}

Result<> add(const Call& call)
{
    System system = newSystem(call.has("--kind") ? call.text("--kind") : u"odata"_s);
    system.name = call.text("NAME");
    TRY(save(call, system));
    if (const QString caveat = sourceKind(system.kind)->caveat; !caveat.isEmpty())
        Output::note(caveat);
    return {};
}

Result<> edit(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("NAME")));
    return save(call, system);
}

Result<> list(const Call& call)
{
    TRY_SET(const std::vector<Listed> all, call.workspace.list<System>());
    QJsonArray systems;
    for (const Listed& listed : all) {
        TRY_SET(const System system, call.workspace.get<System>(listed.id));
        systems << toJson(system);
    }
    call.out.records(systems, {"name", "kind", "url", "client"});
    return {};
}

Result<> show(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("NAME")));
    call.out.document(toJson(system));
    return {};
}

Result<> test(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("NAME")));
    TRY_SET(const QString found, testSystem(call.workspace, system, {}, call.cancel));
    call.out.result(found, QJsonObject{{"message", found}});
    return {};
}

Result<> secret(const Call& call)
{
    TRY_SET(System system, call.workspace.get<System>(call.text("NAME")));
    TRY(applySecretPlace(call, "--secret", system.logon.secret));
    Secrets typed;
    if (!call.has("--secret-env") && !call.has("--secret-file")) {
        TRY_SET(call.has("--grant") ? typed.grant : typed.logon,
                askSecret(tr("New password or key for %1: ").arg(system.name)));
    }
    TRY_SET(const QString found, replaceSecret(call.workspace, system, typed, call.cancel));
    call.out.result(found + u' ' + tr("The new secret is in use."), QJsonObject{{"message", found}});
    return {};
}

Result<> remove(const Call& call)
{
    TRY_SET(const System system, call.workspace.get<System>(call.text("NAME")));
    TRY(call.approved(
        [&](Approval approval) { return removeSystem(call.workspace, system.id, approval, call.cancel); }));
    call.out.result(tr("Removed the system %1.").arg(system.name), QJsonObject{{"removed", system.name}});
    return {};
}

} // namespace

Commands systemCommands()
{
    std::vector<Parameter> secretParameters = secretOptions();
    secretParameters.push_back({"NAME"});
    secretParameters.push_back({"--grant", {}, tr("Replace the OAuth account's password or the refresh token")});
    return {{"system add", tr("Add a system; makes no request"), systemOptions(true), add},
            {"system edit", tr("Change a system"), systemOptions(false), edit},
            {"system list", tr("List the systems"), {}, list},
            {"system show", tr("Show a system's settings"), {{"NAME"}}, show},
            {"system test", tr("Log on, and say what answers"), {{"NAME"}}, test},
            {"system secret", tr("Take a new secret, test it and store it"), secretParameters, secret},
            {"system remove", tr("Remove a system with its models and tables"), {{"NAME"}, yesFlag()}, remove}};
}

} // namespace decant::cli
