// SPDX-License-Identifier: MIT
#include "sample/Guard.h"

#include <httplib.h>

namespace sample {

Reply Guard::issueToken(const Request& request)
{
    const std::string grant = request.option("grant_type");
    const bool knowsClient =
        wantsClientInHeader
            ? request.header("authorization") == httplib::make_basic_authentication_header(user, secret).second
            : request.option("client_id") == user && request.option("client_secret") == secret;
    const bool isGranted =
        grant == "client_credentials" ||
        (grant == "refresh_token" && request.option("refresh_token") == refreshToken) ||
        (grant == "password" && request.option("username") == account && request.option("password") == password);
    if (request.method != "POST" || !knowsClient || !isGranted) {
        ++refusals;
        return {401, R"({"error":"invalid_client","error_description":"Bad client credentials"})"};
    }
    const std::string refresh =
        grant == "client_credentials" ? "" : "\"refresh_token\":" + jsonString(refreshToken) + ',';
    return {200, '{' + refresh + R"("token_type":"Bearer","expires_in":1800,"access_token":"token-)" +
                     std::to_string(++tokensIssued) + "\"}"};
}

std::optional<Reply> Guard::check(const Request& request)
{
    if (method == Method::OAuth && (request.path == "/oauth/token" || request.path == "/oauth_token.do"))
        return issueToken(request);
    const std::string authorization = request.header("authorization");
    bool admitted = method == Method::None;
    if (method == Method::Basic)
        admitted = authorization == httplib::make_basic_authentication_header(user, secret).second;
    if (method == Method::ApiKey)
        admitted = request.header(user) == secret;
    for (int token = oldestValidToken; method == Method::OAuth && token <= tokensIssued; ++token)
        admitted |= authorization == "Bearer token-" + std::to_string(token);
    if (admitted)
        return std::nullopt;
    ++refusals;
    return Reply{401,
                 "<html><head><title>Logon failed</title></head></html>",
                 "text/html",
                 {{"WWW-Authenticate", method == Method::Basic ? "Basic realm=\"Sample\"" : "Bearer"}}};
}

} // namespace sample
