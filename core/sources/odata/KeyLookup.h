// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/odata/Feed.h"

namespace decant::odata {

/// Asks a service for rows by key, in the cheapest way that it supports.
class KeyLookup {
public:
    /// As Source::readKeys.
    Result<std::vector<RowBatch>> read(Feed& feed, std::span<const Key> keys);

    /// Whether the service has proven to have no way.
    bool hasGivenUp() const { return m_way == Way::None; }

private:
    enum class Way { Filter, Address, None };
    using Batches = std::vector<RowBatch>;

    /// Nothing when the service cannot be asked in the current way.
    Result<std::optional<Batches>> ask(Feed& feed, std::span<const Key> keys) const;

    Way m_way = Way::Filter;
};

} // namespace decant::odata
