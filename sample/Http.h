// SPDX-License-Identifier: MIT
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sample {

struct Request {
    std::string method;
    std::string target; ///< As it was sent.
    std::string path;
    std::map<std::string, std::string> options; ///< Decoded, from the query or a form.
    std::map<std::string, std::string> headers; ///< By their names in lower case.

    std::string body;

    bool has(const std::string& name) const { return options.contains(name); }
    std::string option(const std::string& name) const { return has(name) ? options.at(name) : ""; }
    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct Reply {
    int status = 200;
    std::string body;
    std::string contentType = "application/json; charset=utf-8";
    std::multimap<std::string, std::string> headers;
    bool cutOff = false; ///< The connection drops halfway through the body.
    size_t values = 0;   ///< How many it holds, which is what a real server's time follows.

    static Reply logonPage()
    {
        return {200, "<!DOCTYPE html><html><head><title>Logon</title></head><body><form></form></body></html>",
                "text/html"};
    }
};

/// Thrown where a real server would refuse the request.
struct Refusal {
    int status = 400;
    std::string message;
};

std::string jsonString(std::string_view text);
std::string xmlText(std::string_view text);
std::string percentEncoded(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
/// Refuses anything but digits.
size_t parseCount(const std::string& text, const std::string& what);

} // namespace sample
