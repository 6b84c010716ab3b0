// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Encoded.h"

namespace decant {

// What is typed above one column, like `>=100` or `ab%`, as part of the encoded query over all of them.

struct FilterForm {
    QString caption;
    QString pattern; ///< With `…` where values go.
};

/// The forms that suit the field, to teach them.
std::vector<FilterForm> filterForms(const Field& field);

/// The query with the text in place of the conditions that it puts on this field alone.
Result<QString> withColumnFilter(const QString& query, const Entity& entity, const QString& field, const QString& text);

/// The same for a list of stored values.
Result<QString> withOneOf(const QString& query, const Entity& entity, const QString& field, const QStringList& values);

/// What could be typed for those conditions, by field. Fields are left out where nothing could.
QHash<QString, QString> columnFiltersIn(const QString& query, const Entity& entity);

/// The query, narrowed to the rows that have this stored value in the field or, with `differs`, another.
Result<QString> withCellFilter(const QString& query, const Entity& entity, const QString& field,
                               const std::optional<QString>& value, bool differs = false);

/// The query with other names for some of its fields. `names` are all that it may use.
Result<QString> withRenamedFields(const QString& query, const QStringList& names,
                                  const QHash<QString, QString>& newNames);

} // namespace decant
