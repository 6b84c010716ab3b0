// SPDX-License-Identifier: MIT
#pragma once

#include <cstddef>

namespace sample::odata {

/// The ways in which real services fall short of the standard, or surprise within it.
struct Quirks {
    enum class Links {
        PathRelative,
        RootRelative,
        WrongOrigin, ///< Absolute, with the name that the server has behind its proxy.
        WrongPrefix,
        TokenOnly, ///< No option but a token that needs its percent-encoding.
        None,      ///< Pages are capped with no sign of it.
    };

    enum class OdpToken { DeltaLink, NextLink, Listed };

    std::size_t pageCap = 0; ///< The most rows in one answer; 0 for any number.
    Links links = Links::PathRelative;
    bool emptyFirstPage = false; ///< Each request's rows begin behind a link.
    bool ignoresMaxPageSize = false;
    bool ignoresFilter = false;
    bool ignoresOrderBy = false; ///< Rows then come in falling key order.
    bool ignoresTop = false;
    bool ignoresSkip = false;
    bool refusesOrAcrossProperties = false;
    bool refusesOrderBy = false;
    bool refusesCountPath = false;
    bool refusesRowAddress = false;
    bool hidesCatalogs = false;
    std::ptrdiff_t countError = 0; ///< Added to every count.

    bool ignoresTrackChanges = false;
    bool isV401 = false; ///< Deletions are `@removed`, and a changed entity has only an id and one property.
    OdpToken odpToken = OdpToken::DeltaLink;
    std::size_t oldestToken = 0; ///< Earlier ones have expired.
};

} // namespace sample::odata
