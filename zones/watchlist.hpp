// The identities whose moves need a look: ghosts, and what is owned near a border. They are a small part of a node's,
// and a filter of one bit for each rules out nearly all others without a lookup.
#pragma once

#include "purview/geometry.hpp"
#include "zones/id_map.hpp"

namespace purview::zones {

class Watchlist {
public:
    /// All that a move reads.
    struct alignas(32) Item {
        IdentityId id{};
        /// As in the `Ledger`.
        std::uint32_t slot = 0, place = 0;
        /// Where its audience has it.
        Vec3 told{};
    };

    /// Gives a test that is 1 for all that are listed, and for at most about one in fifty others. A change ends its
    /// life.
    [[nodiscard]] auto filter() const {
        return [words = filter_.data(), mask = filter_.size() - 1](IdentityId id) {
            const std::uint64_t bit = folded(id);
            return (words[(bit / 64) & mask] >> (bit % 64)) & 1U;
        };
    }

    void prefetch(IdentityId id) const { items_.prefetch(id); }
    /// All 0 if it is not listed. Only `told` may be changed.
    [[nodiscard]] Item& find(IdentityId id) { return items_.find(id); }
    [[nodiscard]] const Item& find(IdentityId id) const { return items_.find(id); }
    void put(const Item& item);
    void erase(IdentityId id);

private:
    void add_to_filter(IdentityId id);
    void renew_filter();

    IdMap<Item> items_;
    std::vector<std::uint64_t> filter_ = std::vector<std::uint64_t>(1);
    /// The filter keeps the bits of those that were erased, until it is renewed.
    std::size_t erased_ = 0;
};

}  // namespace purview::zones
