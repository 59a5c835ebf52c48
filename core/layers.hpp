// How many objects are on each layer and, where they are few, which.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

/// A layer has a list while that holds all of its objects. It loses the list by growing past twice `few`.
class Layers {
public:
    static constexpr std::size_t few = 256;

    explicit Layers(Pool& pool) : lists_{&pool} {}

    [[nodiscard]] std::size_t count(unsigned layer) const { return counts_[layer]; }

    void add(unsigned layer, Slot head) {
        if (layer >= lists_.size()) lists_.resize(layer + 1);
        Vector<Slot>& list = lists_[layer];
        if (list.size() == counts_[layer]++ && list.size() < 2 * few) {
            list.push_back(head);
        } else {
            list.clear();
        }
    }

    void remove(unsigned layer, Slot head) {
        --counts_[layer];
        std::erase(lists_[layer], head);
    }

    /// The heads on a layer with at most `few`. If it has lost its list, `refill(list)` must append them. Safe from
    /// many threads.
    template <class Refill>
    std::span<const Slot> objects(unsigned layer, Refill refill) const {
        if (counts_[layer] == 0) return {};
        const std::lock_guard lock{mutex_};
        if (lists_[layer].size() != counts_[layer]) {
            // Memory may have run out halfway through the last refill.
            lists_[layer].clear();
            refill(lists_[layer]);
        }
        return lists_[layer];
    }

private:
    std::array<std::uint32_t, limits::layers> counts_{};
    mutable Vector<Vector<Slot>> lists_;
    mutable std::mutex mutex_;
};

}  // namespace purview::detail
