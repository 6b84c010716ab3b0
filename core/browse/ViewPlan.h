// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/Browsable.h"

namespace decant {

/// A semantic view, checked against what it reads.
struct ViewPlan {
    /// The base, or the target of a relation.
    struct Part {
        std::shared_ptr<const Browsable> rows;
        std::vector<Column> by; ///< The base's columns for its key.
    };

    /// Where a column of the view comes from.
    struct Pick {
        size_t part = 0;
        Column column;
    };

    using Opener = std::function<Result<std::shared_ptr<const Browsable>>(Subject)>;

    std::vector<Part> parts; ///< The base first.
    std::vector<Pick> picks; ///< One for each of the shape's columns.
    Shape shape;
    Query scope; ///< Leaves out the base's rows that are marked as vanished, unless the view shows that mark.

    static Result<ViewPlan> of(const View& view, const Opener& open);

    const Pick& pickOf(const QString& name) const { return picks.at(namesIn(shape.columns).indexOf(name)); }
    /// The same rows as a SELECT, in which a model is the table `live_<name>`.
    QString sql() const;
};

QString liveName(const QString& model);

} // namespace decant
