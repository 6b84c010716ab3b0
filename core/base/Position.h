// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace decant {

/// The keys after one and up to another, each as key text. An empty end is open.
struct KeySpan {
    QString after;
    QString upTo;

    bool operator==(const KeySpan&) const = default;
};

/// What a read has left to do.
struct Position {
    std::optional<qint64> expected; ///< The source's count when the read began.
    std::vector<KeySpan> spans;     ///< None for a read that cannot be resumed.
};

} // namespace decant
