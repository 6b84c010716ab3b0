// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/sources/odata/Csdl.h"

namespace decant::odata {

/// How a value is spelled in JSON and in a URL.
enum class Edm {
    String,
    Guid,
    Boolean,
    Int32,
    Int64,
    Decimal,
    Double,
    Single,
    DateTime,
    DateTimeOffset,
    Date,
    Time,
    TimeOfDay,
    Duration,
    Binary,
    Enum,
    Json,
};

/// One field of the entity, which is a member of a complex property when its path has several steps.
struct Property {
    Field field;
    QStringList path;
    Edm edm = Edm::String;
    QString typeName;
    bool nullable = true; ///< Only says whether a filter may name null.
    bool filterable = true;
    bool anyFilter = true; ///< False when the service limits its operators.
    bool sortable = true;
};

/// An entity set with its names resolved, its inherited and complex properties flattened, and what it can do.
struct EntitySet {
    QString name;
    QString label;
    bool isV4 = false;
    std::vector<Property> properties;
    QStringList key; ///< Field names.
    QStringList notes;
    std::vector<Link> links;
    bool canTop = true;
    bool canSkip = true;
    bool canCount = true;
    bool tracksChanges = false;
    bool isSuccessFactors = false;

    static QString draftField() { return u"IsActiveEntity"_s; }
    bool hasDrafts() const { return key.contains(draftField()); }
    /// The key without the part that a read holds fixed.
    QStringList pagingKey() const;
    bool canSortByKey() const;
    bool canPageByKey() const;
    bool canFilterByKey() const;

    const Property* property(const QString& field) const;
    /// Its name and locator are left to the source.
    Entity entity() const;
};

QString labelOf(const csdl::Document& document, const csdl::EntitySet& set);

Result<EntitySet> resolve(const csdl::Document& document, const csdl::EntitySet& set);

} // namespace decant::odata
