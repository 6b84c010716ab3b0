// SPDX-License-Identifier: MIT
#include "sample/Server.h"

#include <httplib.h>

#include <iomanip>

namespace sample {
namespace {

constexpr const char* loopback = "127.0.0.1";

std::unique_ptr<httplib::Server> makeServer(const Listening& listening)
{
    if (listening.certificateFile.empty())
        return std::make_unique<httplib::Server>();
    return std::make_unique<httplib::SSLServer>(
        listening.certificateFile.c_str(), listening.keyFile.c_str(),
        listening.clientAuthorityFile.empty() ? nullptr : listening.clientAuthorityFile.c_str());
}

Request requestFrom(const httplib::Request& wire)
{
    Request request{wire.method, wire.target, wire.path, {wire.params.begin(), wire.params.end()}};
    for (const auto& [name, value] : wire.headers) {
        std::string lower = name;
        std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
        request.headers[lower] = value;
    }
    request.body = wire.body;
    return request;
}

void send(Reply reply, httplib::Response& wire)
{
    wire.status = reply.status;
    for (const auto& [name, value] : reply.headers)
        wire.set_header(name, value);
    // As a body, text would be compressed with brotli, which takes seconds for a page.
    if (!reply.cutOff && (!reply.contentType.starts_with("text/") || reply.body.empty())) {
        wire.set_header("Content-Type", reply.contentType);
        wire.body = std::move(reply.body);
        return;
    }
    const auto sent = std::make_shared<Reply>(std::move(reply));
    wire.set_content_provider(sent->body.size(), sent->contentType, [sent](size_t, size_t, httplib::DataSink& sink) {
        sink.write(sent->body.data(), sent->body.size() / (sent->cutOff ? 2 : 1));
        return !sent->cutOff;
    });
}

} // namespace

std::string State::time(const char* format, std::chrono::seconds shift) const
{
    const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now() + clockAhead + shift);
    std::ostringstream text;
    text << std::put_time(std::gmtime(&now), format); // NOLINT(concurrency-mt-unsafe): the state is locked.
    return text.str();
}

class Server::Listener {
public:
    Listener(State initial, const Listening& listening) : state(std::move(initial)), m_http(makeServer(listening))
    {
        const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
            send(answer(request), response);
        };
        m_http->Get(".*", handler).Post(".*", handler);
        m_http->set_tcp_nodelay(true).set_keep_alive_max_count(1'000'000).set_keep_alive_timeout(2);
        m_http->new_task_queue = [] { return new httplib::ThreadPool(32); };

        int port = listening.port;
        if (port == 0)
            port = m_http->bind_to_any_port(loopback);
        else if (!m_http->bind_to_port(loopback, port))
            port = -1;
        if (port < 0)
            throw std::runtime_error("Cannot listen on that port, or with that certificate.");
        origin = (listening.certificateFile.empty() ? "http://" : "https://") + std::string(loopback) + ':' +
                 std::to_string(port);
        m_thread = std::thread([this] { m_http->listen_after_bind(); });
        while (!m_http->is_running()) // Until then, stop() would do nothing.
            std::this_thread::yield();
    }

    ~Listener()
    {
        m_http->stop();
        m_thread.join();
    }

    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    std::recursive_mutex mutex;
    State state;
    std::string origin;

private:
    Reply answer(const httplib::Request& wire)
    {
        const Request request = requestFrom(wire);
        std::unique_lock lock(mutex);
        state.mostAtOnce = std::max(state.mostAtOnce, ++m_atOnce);
        if (state.keepsRequests)
            state.requests.push_back(request);
        std::optional<Reply> reply = state.guard.check(request);
        if (!reply && request.options.size() != wire.params.size())
            reply = Reply{400, R"({"error":{"code":"SAMPLE/400","message":"A query option is given twice"}})"};
        if (!reply && state.hook)
            reply = state.hook(request, state);
        if (!reply)
            reply = state.answer(request);
        if (!reply->headers.contains("Date"))
            reply->headers.emplace("Date", state.time("%a, %d %b %Y %H:%M:%S GMT"));
        ++state.requestCount;
        state.valuesSent += reply->values;

        const auto wait = state.latency + state.timePerValue * reply->values;
        lock.unlock();
        std::this_thread::sleep_for(wait);
        --m_atOnce;
        return std::move(*reply);
    }

    std::unique_ptr<httplib::Server> m_http;
    std::thread m_thread;
    std::atomic_int m_atOnce = 0;
};

Server::Server(State state, const Listening& listening)
    : m_listener(std::make_unique<Listener>(std::move(state), listening))
{
}

Server::~Server() = default;

std::string Server::origin() const
{
    return m_listener->origin;
}

std::shared_ptr<State> Server::state()
{
    return {std::make_shared<std::unique_lock<std::recursive_mutex>>(m_listener->mutex), &m_listener->state};
}

} // namespace sample
