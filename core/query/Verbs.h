// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"

namespace decant {

/// An operator as encoded queries write it.
struct Verb {
    enum class Takes {
        Nothing,
        Value,
        Text,
        List,
        Range,
        Period,
        Relative,
        OtherField,
        Gap,
        DatePart,
        Anything, ///< Whatever the instance makes of it.
        Change,   ///< It belongs to update triggers, and matches nothing in a read.
    };

    QString token;
    Takes takes;
    Operator op;
    QString caption; ///< Empty for those that the condition builder does not offer.

    bool suits(FieldType type) const;
};

const std::vector<Verb>& verbs();

/// What the condition builder offers as the value: choices, periods, other fields.
std::vector<Choice> suggestedValues(const Verb& verb, const Field& field, const Entity& entity);

/// The longest that the text starts with, or null.
const Verb* verbAt(QStringView text);

} // namespace decant
