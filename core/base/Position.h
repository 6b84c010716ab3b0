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

/// With a batch, one span of a read has come this far.
struct Bookmark {
    size_t span = 0;
    QString lastKey;
    /// A read in no order of keys goes on from here, a little before that key. Finding the key again proves that no
    /// row has moved past the seam.
    QString link;
    qint64 offset = 0;
};

/// What a read has left to do.
struct Position {
    std::optional<qint64> expected; ///< The source's count when the read began.
    QString way;                    ///< Of paging, in the source's own terms. Empty when the read cannot be resumed.
    std::vector<KeySpan> spans;
    QString link;
    qint64 offset = 0;

    void moveTo(const Bookmark& bookmark)
    {
        spans.at(bookmark.span).after = bookmark.lastKey;
        link = bookmark.link;
        offset = bookmark.offset;
    }
};

} // namespace decant
