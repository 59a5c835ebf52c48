// A hash table with its items in one array, so that a lookup misses the cache once and can be prefetched.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "purview/ids.hpp"

namespace purview::zones {

/// It need not be valid.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the object
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
    // GCC deletes a loop that does nothing but prefetch.
    asm volatile("");
#endif
}

/// Every bit of the id reaches the low ones, and consecutive ids stay consecutive.
inline std::uint64_t folded(IdentityId id) { return id.value + ((id.value >> 32U) * 0x9E37'79B1U); }

/// An item has an `id`, and a `slot` that is 0 in a vacancy. At most half are in use.
template <class Item>
class IdMap {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    /// With the vacancies.
    [[nodiscard]] std::span<const Item> items() const { return items_; }

    /// With the next cache line, where a second or third probe may be.
    void prefetch(IdentityId id) const {
        zones::prefetch(&items_[first_probe(id)]);
        zones::prefetch(&items_[first_probe(id)], 64);
    }
    /// A vacancy if there is none.
    [[nodiscard]] const Item& find(IdentityId id) const { return items_[index_of(id)]; }
    [[nodiscard]] Item& find(IdentityId id) { return items_[index_of(id)]; }

    void put(const Item& item) {
        if (2 * (size_ + 1) > items_.size()) {
            --shift_;
            for (const Item& kept : std::exchange(items_, std::vector<Item>(2 * items_.size()))) {
                if (kept.slot != 0) find(kept.id) = kept;
            }
        }
        size_ += std::exchange(find(item.id), item).slot == 0 ? 1 : 0;
    }

    // Those behind it move up, unless that would put them before their first probe.
    void erase(IdentityId id) {
        const std::size_t mask = items_.size() - 1;
        std::size_t gap = index_of(id);
        if (items_[gap].slot == 0) return;
        for (std::size_t at = (gap + 1) & mask; items_[at].slot != 0; at = (at + 1) & mask) {
            if (((at - first_probe(items_[at].id)) & mask) < ((at - gap) & mask)) continue;
            items_[gap] = items_[at];
            gap = at;
        }
        items_[gap] = {};
        --size_;
    }

private:
    [[nodiscard]] std::size_t first_probe(IdentityId id) const {
        return (folded(id) * 0x9E37'79B9'7F4A'7C15U) >> shift_;
    }
    [[nodiscard]] std::size_t index_of(IdentityId id) const {
        std::size_t at = first_probe(id);
        while (items_[at].id != id && items_[at].slot != 0) at = (at + 1) & (items_.size() - 1);
        return at;
    }

    std::vector<Item> items_ = std::vector<Item>(16);
    unsigned shift_ = 60;
    std::size_t size_ = 0;
};

}  // namespace purview::zones
