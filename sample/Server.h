// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Guard.h"
#include "sample/odata/Gateway.h"
#include "sample/rfc/Backend.h"
#include "sample/servicenow/Instance.h"

#include <chrono>
#include <memory>

namespace sample {

/// Everything that a test may change or look at. Requests are answered one at a time from it; only their waits overlap.
struct State {
    /// Sees each request before it is answered, and may change the state or answer in its place.
    using Hook = std::function<std::optional<Reply>(const Request&, State&)>;

    odata::Gateway odata;
    servicenow::Instance instance;
    rfc::Backend ecc;
    Guard guard;
    Hook hook;
    std::chrono::microseconds latency{};
    std::chrono::microseconds timePerValue{};

    bool keepsRequests = true;
    std::vector<Request> requests;
    size_t requestCount = 0;
    size_t valuesSent = 0;
    int mostAtOnce = 0;

    std::chrono::seconds clockAhead{}; ///< Of this machine's.

    /// The server's own time, in UTC and in the format of `strftime`.
    std::string time(const char* format, std::chrono::seconds shift = {}) const;

    /// The answer without the hook, for a hook that wants to damage it.
    Reply answer(const Request& request) const
    {
        if (request.path == rfc::Backend::path)
            return ecc.answer(request, time("Date: %Y%m%d   Time: %H%M%S", ecc.quirks.aheadOfUtc));
        return request.path.starts_with("/api/") ? instance.answer(request) : odata.answer(request);
    }
};

struct Listening {
    int port = 0;                ///< 0 for any free one.
    std::string certificateFile; ///< With its key file, this turns on TLS.
    std::string keyFile;
    std::string clientAuthorityFile; ///< Demands client certificates from this CA.
};

/// Listens on 127.0.0.1 from construction to destruction. Throws when it cannot.
class Server {
public:
    explicit Server(State state, const Listening& listening = {});
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Like `http://127.0.0.1:8080`.
    std::string origin() const;

    /// No request is answered while the pointer is held, as it is for the length of an expression like
    /// `server.state()->guard.refusals`.
    std::shared_ptr<State> state();

private:
    class Listener;
    std::unique_ptr<Listener> m_listener;
};

} // namespace sample
