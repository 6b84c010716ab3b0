// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <array>
#include <vector>

namespace decant {

enum class FieldType { Text, Integer, Boolean, Decimal, Real, Date, Time, DateTime, Duration, Binary, Json };

constexpr auto namesOf(FieldType)
{
    return std::array{"text", "integer",  "boolean",  "decimal", "real", "date",
                      "time", "datetime", "duration", "binary",  "json"};
}

constexpr bool isNumber(FieldType type)
{
    using enum FieldType;
    return type == Integer || type == Decimal || type == Real || type == Duration;
}

struct Choice {
    QString value;
    QString label;
    QString rowClass; ///< Only in a field's classChoices.

    bool operator==(const Choice&) const = default;
};

struct Field {
    QString name;
    QString label;
    FieldType type = FieldType::Text;
    int length = 0; ///< Characters or digits as the source declares them, or 0. Never enforced.
    int scale = 0;
    QString reference;    ///< The entity whose row it names.
    QString referenceKey; ///< The field there that it names the row by, when that is not the key.
    std::vector<Choice> choices;
    /// Where the rows of an entity that extends this one label a value otherwise.
    std::vector<Choice> classChoices;
    QStringList path;         ///< Its steps through the source's JSON, where that is more than its name.
    bool isLocalTime = false; ///< A datetime without a zone, which may not be UTC.
    bool isJournal = false;   ///< Its entries are in another entity, and it reads as empty.
    bool isLost = false;      ///< The source no longer offers it.

    /// Whether it is reached through a reference, like `caller_id.name`.
    bool isWalked() const { return name.contains(u'.'); }
    /// Whether "all fields" includes it.
    bool isOwn() const { return !isJournal && !isLost && !isWalked(); }

    bool operator==(const Field&) const = default;
};

/// Says that a row belongs to those of another entity, which have the same values in `targetFields`.
struct Link {
    QString entity; ///< Its base name.
    QStringList fields;
    QStringList targetFields; ///< Empty for an SAP check table, whose key ends with the one field.

    bool operator==(const Link&) const = default;
};

/// What a function can be given.
struct Input {
    QString name;
    QString label;
    bool isRange = false;
    bool isNeeded = false;
    QString fallback; ///< What the function takes otherwise.

    bool operator==(const Input&) const = default;
};

/// What a system offers to read.
struct Entity {
    QString name;
    QString label;
    QString locator;  ///< Names it to its source without a search.
    QString baseName; ///< The name without its service, which a table gets by default.
    QStringList key;  ///< Empty when the source declares none.
    QString changeField;
    QString changeTimeField; ///< Beside a change field that is a date.
    QString creationField;   ///< For rows that were never changed, and have no change stamp.
    bool offersDeltaLinks = false;
    std::vector<Field> fields;
    QStringList notes; ///< What to know before extracting it.

    bool isOnInstance = false; ///< Of ServiceNow, which follows dot-walks and has operators of its own.
    bool isUntyped = false;    ///< Fields were taken from rows, and are text for want of a type.
    bool isView = false;
    bool isOutdated = false; ///< Described by a dictionary that has been closed since.
    QString displayField;
    QStringList lineage;     ///< Its own name, and then those of the entities that it extends.
    std::vector<Link> links; ///< Beside those that reference fields make.

    std::vector<Input> inputs;

    /// Whether nothing says which fields it has now, so that one that does not come may be lost.
    bool hasUnlistedFields() const { return isUntyped || isView || isOutdated; }

    QStringList ownFields() const
    {
        QStringList names;
        for (const Field& each : fields)
            if (each.isOwn())
                names << each.name;
        return names;
    }

    Result<Field> referenceOf(const QString& fieldName) const
    {
        TRY_SET(Field found, field(fieldName));
        if (found.reference.isEmpty())
            return invalid(
                isUntyped ? tr("The dictionary is closed to this user, so a dot-walk through %1 cannot be checked.")
                                .arg(found.name)
                          : tr("%1 is not a reference, so nothing lies behind it.").arg(found.name));
        return found;
    }

    Result<Field> field(const QString& fieldName) const
    {
        if (const Field* found = findNamed(fields, fieldName))
            return *found;
        return invalid(tr("%1 has no field %2.").arg(name, fieldName), suggestName(fieldName, namesIn(fields)));
    }

    bool operator==(const Entity&) const = default;
};

struct EntitySummary {
    QString name;
    QString label;
    bool isService = false; ///< A group of entities not opened yet: searching for its name lists them.
};

} // namespace decant
