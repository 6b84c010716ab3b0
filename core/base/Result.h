// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Text.h"

#include <tl/expected.hpp>

#include <array>
#include <chrono>

namespace decant {

struct Error {
    /// Retries and exit statuses follow the kind, never the message.
    enum class Kind {
        Invalid,       ///< The call or a definition is wrong, and nothing was changed.
        Failed,        ///< Trying again would not help.
        Transient,     ///< The same request may work in a moment.
        TimedOut,      ///< Transient, and a smaller request is more likely to work.
        ReadAgain,     ///< This read cannot be trusted, but a new one from the start may be.
        LogonRefused,  ///< Never repeated: that would lock the account.
        NeedsApproval, ///< Goes ahead only when the user agrees.
        Busy,          ///< Another run has the table.
        Cancelled,
    };

    Kind kind = Kind::Failed;
    QString message; ///< What happened, and where.
    QString advice;  ///< What to do about it.
    int httpStatus = 0;
    std::chrono::seconds retryAfter{};
    bool isCutOff = false; ///< An answer began, and stopped before its end.

    QString text() const { return advice.isEmpty() ? message : message + u' ' + advice; }
};

constexpr auto namesOf(Error::Kind)
{
    return std::array{"invalid",       "failed",         "transient", "timed-out", "read-again",
                      "logon-refused", "needs-approval", "busy",      "cancelled"};
}

template <class T = void>
class [[nodiscard]] Result : public tl::expected<T, Error> {
public:
    using tl::expected<T, Error>::expected;
};

using Failure = tl::unexpected<Error>;

inline Failure fail(Error::Kind kind, QString message, QString advice = {})
{
    return Failure(Error{kind, std::move(message), std::move(advice)});
}

inline Failure fail(QString message, QString advice = {})
{
    return fail(Error::Kind::Failed, std::move(message), std::move(advice));
}

inline Failure cutOff(QString message)
{
    return Failure(Error{.kind = Error::Kind::Transient, .message = std::move(message), .isCutOff = true});
}

inline Failure invalid(QString message, QString advice = {})
{
    return fail(Error::Kind::Invalid, std::move(message), std::move(advice));
}

} // namespace decant

/// Returns from the calling function when a Result holds an error.
#define TRY(...)                                                                                                       \
    do {                                                                                                               \
        if (auto&& tried = (__VA_ARGS__); !tried)                                                                      \
            return ::decant::Failure(tried.error());                                                                   \
    } while (false)

/// As TRY, and otherwise moves the value into `target`, which may be a declaration.
#define TRY_SET(target, ...) DECANT_TRY_SET(DECANT_JOIN(tried, __LINE__), target, __VA_ARGS__)

#define DECANT_JOIN(a, b) DECANT_PASTE(a, b)
#define DECANT_PASTE(a, b) a##b
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define DECANT_TRY_SET(result, target, ...)                                                                            \
    auto result = (__VA_ARGS__);                                                                                       \
    if (!result)                                                                                                       \
        return ::decant::Failure(result.error());                                                                      \
    target = std::move(*result)
// NOLINTEND(bugprone-macro-parentheses)
