// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Recipe.h"
#include "core/catalog/System.h"

namespace decant {

/// A standard model with its table. Its key is the source's.
struct Template {
    enum class Class { Master, Transaction };

    QString name; ///< Of the table.
    QString title;
    Class dataClass = Class::Master;
    QString entity;
    std::vector<Join> joins;
    QString filter;
    QString changeField; ///< Empty for full loads.
    QString changeTimeField;
    QStringList indexes; ///< Columns.
    QStringList fields;  ///< `Field`, or `Field=Column`.

    QString locator() const { return locatorOf(JoinedEntity{entity, joins}); }
    /// Like "MARA + MAKT".
    QString reads() const;
};
constexpr auto namesOf(Template::Class)
{
    return std::array{"master", "transaction"};
}

/// Those for this kind of system, with texts in its language.
std::vector<Template> templatesFor(const System& system);

} // namespace decant
