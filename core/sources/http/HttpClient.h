// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/HttpSession.h"

namespace decant {

/// One thread's way to a system. Every request of every source goes through here.
class HttpClient {
public:
    static constexpr int mostTries = 5;

    HttpClient(std::shared_ptr<HttpSession> session, Cancel cancel);

    const std::shared_ptr<HttpSession>& session() const { return m_session; }

    /// One try. Succeeds only with status 200 and a whole body that is not a web page.
    Result<Response> get(const QUrl& url, const Headers& headers);

    /// The same for a SOAP call. It also succeeds with status 500, whose body is the fault.
    Result<Response> soap(const QUrl& url, const QByteArray& envelope);

    /// Repeats `attempt`, which fetches and decodes, while its errors are transient.
    template <class Attempt>
    std::invoke_result_t<Attempt> retrying(const Attempt& attempt)
    {
        for (int tries = 1;; ++tries) {
            auto outcome = attempt();
            if (outcome)
                return outcome;
            TRY(waitToRetry(outcome.error(), tries));
        }
    }

private:
    Result<Response> ask(const QUrl& url, const Headers& headers, const QByteArray& envelope);
    Result<Response> askLoggedOn(const QUrl& url, const Headers& headers, const QByteArray& envelope);
    Result<Response> send(const QNetworkRequest& request, const QByteArray& form);
    Result<> waitToRetry(Error error, int tries);

    std::shared_ptr<HttpSession> m_session;
    Cancel m_cancel;
    QNetworkAccessManager m_manager;
};

} // namespace decant
