// SPDX-License-Identifier: MIT
#include "sample/Guard.h"

#include <httplib.h>

namespace sample {

std::optional<Reply> Guard::check(const Request& request)
{
    const std::string authorization = request.header("authorization");
    bool admitted = method == Method::None;
    if (method == Method::Basic)
        admitted = authorization == httplib::make_basic_authentication_header(user, secret).second;
    if (method == Method::ApiKey)
        admitted = request.header(user) == secret;
    for (int token = oldestValidToken; method == Method::OAuth && token <= tokensIssued; ++token)
        admitted |= authorization == "Bearer token-" + std::to_string(token);

    if (method == Method::OAuth && request.path == "/oauth/token") {
        if (request.method == "POST" && request.option("grant_type") == "client_credentials" &&
            request.option("client_id") == user && request.option("client_secret") == secret)
            return Reply{200, R"({"token_type":"Bearer","expires_in":1800,"access_token":"token-)" +
                                  std::to_string(++tokensIssued) + "\"}"};
        ++refusals;
        return Reply{401, R"({"error":"invalid_client","error_description":"Bad client credentials"})"};
    }
    if (admitted)
        return std::nullopt;
    ++refusals;
    return Reply{401,
                 "<html><head><title>Logon failed</title></head></html>",
                 "text/html",
                 {{"WWW-Authenticate", method == Method::Basic ? "Basic realm=\"Sample\"" : "Bearer"}}};
}

} // namespace sample
