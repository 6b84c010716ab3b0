// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Http.h"

#include <optional>

namespace sample {

/// Checks logons, and is the OAuth token service at /oauth/token and /oauth_token.do. With nothing set it lets everyone
/// in.
struct Guard {
    enum class Method { None, Basic, OAuth, ApiKey };

    Method method = Method::None;
    std::string user; ///< Or the client id, or the API key's header in lower case.
    std::string secret;
    std::string account; ///< With the next two, for the other OAuth grants.
    std::string password;
    std::string refreshToken;
    bool wantsClientInHeader = false;
    int tokensIssued = 0;
    int oldestValidToken = 1; ///< Raising it lets tokens expire.
    int refusals = 0;

    /// Nothing when the request may go on.
    std::optional<Reply> check(const Request& request);

private:
    Reply issueToken(const Request& request);
};

} // namespace sample
