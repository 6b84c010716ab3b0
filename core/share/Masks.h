// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/store/Sqlite.h"

namespace decant {

/// Defines the functions that `treated` calls. The key of the hash is made when its file is missing.
Result<> defineMasks(sqlite::Database& database, const QString& keyFile);

/// SQL for a value as the role gets it.
QString treated(const QString& value, Treatment treatment);

} // namespace decant
