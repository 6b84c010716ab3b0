// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/catalog/System.h"

namespace decant {

struct Script {
    QString code;
    QStringList fields; ///< Of the source, which the code names. Set when its table is checked.

    bool isEmpty() const { return code.trimmed().isEmpty(); }
    bool operator==(const Script&) const = default;
};

struct ValuePair {
    QString from;
    QString to;

    bool operator==(const ValuePair&) const = default;
};

/// Finds the row of another table whose one column has the value, and takes another column of it.
struct Lookup {
    Id tableId = 0; ///< 0 for no lookup.
    int matchColumnId = 0;
    int valueColumnId = 0;

    bool operator==(const Lookup&) const = default;
};

/// What is done to a value on its way into a column, in the order of the members.
struct Conversions {
    enum class Case { Keep, Upper, Lower };
    enum class Zeros { Keep, Strip, Pad };
    /// What becomes of a value that the value map, the lookup or the field's choices lack.
    enum class Unknown { Keep, Empty, Reject };
    /// Point and Comma are numbers with that decimal sign, digit groups and a trailing minus. A flag is SAP's `X`.
    enum class Notation { Plain, Point, Comma, Flag, Date };

    static constexpr int widestPadding = 255;
    static constexpr size_t mostValuePairs = 100'000;

    bool trims = false;
    Case letterCase = Case::Keep;
    Zeros zeros = Zeros::Keep;
    int width = 10; ///< To pad to.
    std::vector<ValuePair> values;
    QString unreadValues; ///< In an editor: a value map as it was typed, while it cannot be read.
    Lookup lookup;
    Unknown unknown = Unknown::Keep;
    Notation notation = Notation::Plain;
    QString dateFormat; ///< Of a date. Without one it is in ISO 8601, or 8 or 14 digits.
    QString timeField;  ///< Holds the date's time of day.
    QString zone;       ///< Of a date that names no offset. Without one it is UTC.
    QString fallback;   ///< In place of an empty value, spelled as the copy stores it.

    bool operator==(const Conversions&) const = default;
};

constexpr auto namesOf(Conversions::Case)
{
    return std::array{"keep", "upper", "lower"};
}

constexpr auto namesOf(Conversions::Zeros)
{
    return std::array{"keep", "strip", "pad"};
}

constexpr auto namesOf(Conversions::Unknown)
{
    return std::array{"keep", "empty", "reject"};
}

constexpr auto namesOf(Conversions::Notation)
{
    return std::array{"plain", "point", "comma", "flag", "date"};
}

/// One line of a transform map. It takes its script's answer, else its constant, else its field.
struct Column {
    int id = 0; ///< Stays the same through renames; 0 until the table is saved.
    QString name;
    QString field; ///< May be empty.
    FieldType type = FieldType::Text;
    bool isKey = false;       ///< Part of the coalesce key.
    bool ignoresCase = false; ///< As such a part.
    bool isMandatory = false;
    std::optional<QString> constant;
    Script script;
    Conversions conversions;

    /// The fields that its value comes from.
    QStringList inputs() const
    {
        QStringList names =
            (script.isEmpty() ? QStringList{field} : script.fields) + QStringList{conversions.timeField};
        names.removeAll(QString());
        return names;
    }

    /// Whether it holds its field's values as they are, given the same type.
    bool isCopy() const { return !field.isEmpty() && script.isEmpty() && conversions == Conversions(); }

    bool operator==(const Column&) const = default;
};

/// The part of a transform map that concerns whole rows.
struct MapRules {
    /// For a row with an empty part in its coalesce key: empty matches empty, or never matches, or is rejected.
    enum class EmptyKeys { Match, Insert, Reject };
    enum class Event { Start, Before, After, Complete };

    bool copiesEmpty = true; ///< Otherwise an empty value leaves the stored one.
    EmptyKeys emptyKeys = EmptyKeys::Match;
    std::array<Script, 4> scripts;

    Script& on(Event event) { return scripts.at(static_cast<size_t>(event)); }
    const Script& on(Event event) const { return scripts.at(static_cast<size_t>(event)); }
    bool operator==(const MapRules&) const = default;
};

constexpr auto namesOf(MapRules::EmptyKeys)
{
    return std::array{"match", "insert", "reject"};
}

constexpr auto namesOf(MapRules::Event)
{
    return std::array{"onStart", "onBefore", "onAfter", "onComplete"};
}

/// When a run gives up on its map. Changing them changes no row.
struct MapLimits {
    static constexpr int mostScriptSeconds = 3600;

    int rejectPercent = 10; ///< Of all the table's source rows.
    int scriptSeconds = 5;  ///< For one call.

    bool operator==(const MapLimits&) const = default;
};

} // namespace decant
