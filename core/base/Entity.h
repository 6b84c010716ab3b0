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

struct Field {
    QString name;
    QString label;
    FieldType type = FieldType::Text;
    int length = 0; ///< Characters or digits as the source declares them, or 0. Never enforced.
    int scale = 0;

    bool operator==(const Field&) const = default;
};

/// What a system offers to read.
struct Entity {
    QString name;
    QString label;
    QString locator;  ///< Names it to its source without a search.
    QString baseName; ///< The name without its service, which a table gets by default.
    QStringList key;  ///< Empty when the source declares none.
    QString changeField;
    std::vector<Field> fields;
    QStringList notes; ///< What to know before extracting it.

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
