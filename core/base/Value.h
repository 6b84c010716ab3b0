// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Arena.h"

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace decant {

struct Blob {
    std::string_view bytes;
    bool operator==(const Blob&) const = default;
};

using Null = std::monostate;

/// A value as the copy stores it. It does not own its text.
using Value = std::variant<Null, std::int64_t, double, std::string_view, Blob>;

/// What a transform map decides about a row, from the mildest on.
enum class Verdict { Store, Ignore, Reject, Fail };

/// A row after the transform map, with what the copy keeps about it.
struct MappedRow {
    std::span<const Value> values;
    std::string_view sourceKey; ///< Empty when the table has no key.
    Value stamp;
    Value asSent; ///< JSON: the source text of each value that its column cannot hold exactly.
    std::int64_t hash = 0;

    Verdict verdict = Verdict::Store;
    std::string_view reason;
    std::optional<size_t> blamedColumn;
    std::string_view sourceValues; ///< JSON, of a rejected row.
};

} // namespace decant
