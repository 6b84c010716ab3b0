// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/Value.h"

namespace decant {

struct Converted {
    enum class Fit {
        Exact,
        Nearest, ///< The column holds the nearest value that it can.
        Lost,    ///< The text is no value of this type, and the column holds NULL.
    };
    Value value;
    Fit fit = Fit::Exact;
};

/// Turns a cell's text into what a column of this type stores. The value may point into `text` or `arena`.
Converted convert(std::string_view text, FieldType type, Arena& arena);

/// For Cell::escaped: the text with a replacement character for each half pair.
Converted convertEscaped(std::string_view text, FieldType type, Arena& arena);

} // namespace decant
