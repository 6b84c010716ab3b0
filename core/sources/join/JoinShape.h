// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Recipe.h"
#include "core/catalog/System.h"
#include "core/sources/Source.h"

namespace decant {

/// Joined entities, checked against their source. The first one's fields keep their names. The others' start with an
/// alias, and those that they are joined by are left out.
struct JoinShape {
    struct Part {
        Entity entity;
        Join join;    ///< Empty for the first.
        Query filter; ///< The join's.

        QString joinedName(const QString& field) const
        {
            return join.alias.isEmpty() ? field : join.alias + u'_' + field;
        }
    };
    struct Origin {
        size_t part = 0;
        QString field;
    };

    std::vector<Part> parts;
    QHash<QString, Origin> origins;
    Entity entity;

    static Result<JoinShape> of(Source& source, const JoinedEntity& joined);
    /// The part that has all of the query's fields.
    std::optional<size_t> partOf(const Query& query) const;
    Query inOwnNames(Query query) const;
};

Query renamed(Query query, const std::function<QString(const QString&)>& nameFor);

/// With its target's fields. A check table names only the last of those, and the others have one name on both sides.
Link completed(Link link, const Entity& from, const Entity& target);

/// A join of the target that its links or its keys suggest. It has no fields where nothing does.
Join suggestedJoin(const Entity& from, const Entity& target, const System& system);

} // namespace decant
