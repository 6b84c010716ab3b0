// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Event.h"
#include "core/catalog/Schedule.h"
#include "core/catalog/Settings.h"
#include "core/catalog/Sync.h"
#include "core/catalog/Table.h"

#include <QJsonObject>

namespace decant {

/// The stored form of definitions and runs, for every type of this folder that is stored.
/// A definition's id is kept beside it, not in it.
template <class T>
QJsonObject toJson(const T& value);

/// A member that is missing keeps its default.
template <class T>
T fromJson(const QJsonObject& json);

template <class T>
QString toJsonText(const T& value);

template <class T>
T fromJsonText(const QString& text);

} // namespace decant
