// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Recipe.h"
#include "core/sources/Source.h"
#include "core/sources/saprfc/Dictionary.h"

namespace decant::saprfc {

/// A call, checked against its function's interface.
struct Bapi {
    /// One thing that can be given: a single value, a member of a structure, or a range.
    struct Slot {
        QString name;
        Parameter parameter;
        AbapField field;
        QString high; ///< A range's second member. `field` is its first.

        bool isRange() const { return !high.isEmpty(); }
        /// From what a user typed to a cell's spelling.
        Result<std::string> read(const QString& typed) const;
    };

    BapiCall call;
    std::vector<Slot> inputs;
    Parameter result;
    std::vector<Parameter> messages;
    AbapTable row; ///< The result's fields, and then the asked inputs that it lacks.
    Entity entity;

    static Result<Bapi> of(Dictionary& dictionary, BapiCall call);
    /// Conditions that name the values of asked inputs are sent.
    Pushdown pushDown(const Query& filter) const;
};

Result<std::vector<EntitySummary>> resultsOf(Dictionary& dictionary, const QString& function);

} // namespace decant::saprfc
