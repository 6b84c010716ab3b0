// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

/// Entities that a user puts together. Each is its own locator, so that all that reads an entity reads these too.
namespace decant {

struct Argument {
    QString name;
    QString value;        ///< Several, separated by commas, make a call each, or the rows of a range.
    bool isAsked = false; ///< A query gives it, and `value` is its default.

    bool operator==(const Argument&) const = default;
};

/// One result of a remote function.
struct BapiCall {
    QString function;
    QString result;
    QStringList key;
    std::vector<Argument> arguments;
    QStringList emptyMessages; ///< Like `KS/123`: errors that only say that nothing was found.

    bool operator==(const BapiCall&) const = default;
};

struct Join {
    enum class Kind { Inner, Left };

    QString entity; ///< Its locator.
    QString alias;  ///< Starts the names of its fields.
    Kind kind = Kind::Inner;
    QStringList fields; ///< Of what comes before it, each equal to one of its own in the next.
    QStringList targetFields;
    QString filter; ///< An encoded query over its own fields, such as one language.

    bool operator==(const Join&) const = default;
};
constexpr auto namesOf(Join::Kind)
{
    return std::array{"inner", "left"};
}

struct JoinedEntity {
    static constexpr size_t mostJoins = 8;

    QString first; ///< Its locator.
    std::vector<Join> joins;

    bool operator==(const JoinedEntity&) const = default;
};

/// Also takes the name `FUNCTION/RESULT`.
std::optional<BapiCall> callIn(const QString& locator);
/// With no joins for any other entity.
JoinedEntity joinsIn(const QString& locator);
QString locatorOf(const BapiCall& call);
QString locatorOf(const JoinedEntity& joined);

inline bool isJoined(const QString& locator)
{
    return locator.startsWith(u"join:");
}

} // namespace decant
