// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QHash>

#include <vector>

/// A $metadata document as it is written, before names are resolved.
namespace decant::odata::csdl {

/// What both annotation styles say about an element: `sap:` attributes by their local name ("label"), and terms by
/// their local name and record path ("Label", "SortRestrictions/NonSortableProperties").
using Annotations = QHash<QString, QStringList>;

struct Property {
    QString name;
    QString type;
    int length = 0;
    int scale = 0;
    bool nullable = true;
    Annotations annotations;
};

struct Type {
    enum class Kind { Structured, Enum, Alias };
    Kind kind = Kind::Structured;
    QString name; ///< With its namespace.
    QString base; ///< The type that it extends, or that an alias stands for.
    QStringList key;
    std::vector<Property> properties;
    Annotations annotations;
};

struct EntitySet {
    QString name;
    QString container; ///< With its namespace.
    QString type;
    Annotations annotations;
};

/// A navigation between two entity types, with the properties that have the same values where it says so.
struct Constraint {
    QString type;
    QStringList properties;
    QString targetType;
    QStringList targetProperties;
};

struct Document {
    bool isV4 = false;
    QHash<QString, QString> aliases;
    QHash<QString, Type> types;
    std::vector<EntitySet> sets;
    std::vector<Constraint> constraints;
    QHash<QString, Annotations> targeted; ///< From `Annotations` elements, by resolved target.

    /// Replaces an alias at the start of a qualified name or a target with its namespace.
    QString resolve(const QString& name) const;
    const Type* type(const QString& name) const;
};

/// Fetches no reference and expands no entity.
Result<Document> parse(const QByteArray& xml);

} // namespace decant::odata::csdl
