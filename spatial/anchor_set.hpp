// The points that a player sees from, in one space.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/ids.hpp"
#include "purview/rules.hpp"
#include "spatial/box.hpp"

namespace purview::detail {

struct Anchor {
    Vec3 position;
    /// The bit of its own layer.
    LayerMask layer = 0;
    /// The head of its object, or `none` for a viewpoint.
    Slot slot = none;
    /// These name a viewpoint.
    PlayerSlot player = none;
    ViewpointId viewpoint{};
};

/// A few anchors are a plain list. Many get a tree of bounding boxes, so that a page is measured only from
/// those near it. Anchors move on every tick, so the tree is refitted, and sorted anew only once it is loose.
class AnchorSet {
public:
    static constexpr std::size_t leaf_size = 16;
    /// Up to so many have no tree.
    static constexpr std::size_t few = 4;

    explicit AnchorSet(Pool& pool) : anchors_{&pool}, boxes_{&pool} {}

    /// In no order.
    [[nodiscard]] std::span<const Anchor> all() const { return anchors_; }
    [[nodiscard]] bool has_tree() const { return anchors_.size() > few; }

    /// After `clear` and `add`, `update` or `fit_tree` must come before any query.
    void clear();
    void add(const Anchor& anchor) { anchors_.push_back(anchor); }

    void fit_tree();

    /// Reads each anchor's position, and calls `on_move(from, to)` for each that is new. Returns whether any is.
    template <class PositionOf, class OnMove>
    bool update(PositionOf position_of, OnMove on_move) {
        bool moved = false;
        for (Anchor& anchor : anchors_) {
            const Vec3 position = anchor.slot == none ? anchor.position : position_of(anchor.slot);
            if (position == anchor.position) continue;
            moved = true;
            on_move(std::exchange(anchor.position, position), position);
        }
        if (has_tree() && (moved || boxes_.empty())) fit_tree();
        return moved;
    }

    /// Offers `visit` the anchors and the box of each leaf whose squared distance to `box` may be within
    /// `limit`, the likelier first. It returns the limit from there on; a negative one ends the search.
    template <class Visit>
    void search(const Box& box, Axes axes, float limit, Visit visit) const {
        if (!has_tree()) {
            visit(all(), Box{Box{}.high, Box{}.low});
        } else if (squared_gap(boxes_[root], box, axes) <= limit) {
            search_below(root, all(), box, axes, limit, visit);
        }
    }

    /// The least `squared_gap` from any anchor. Infinite without one.
    [[nodiscard]] float squared_distance_to(const Box& box) const;

    /// Covers the anchors on `layers` with boxes, as few as the tree can with no side longer than `side`.
    template <class Visit>
    void for_each_cluster(float side, LayerMask layers, Visit visit) const {
        clusters_below(root, all(), side, layers, visit);
    }

private:
    // Node n has the children 2n and 2n + 1, which share its anchors evenly.
    static constexpr std::size_t root = 1;
    template <class T>
    static std::span<T> half(std::span<T> anchors, std::size_t side) {
        return side == 0 ? anchors.first(anchors.size() / 2) : anchors.subspan(anchors.size() / 2);
    }

    void sort_below(std::span<Anchor> anchors);
    /// Returns the sum of the leaves' sides.
    float fit_below(std::size_t node, std::span<const Anchor> anchors);

    template <class Visit>
    void search_below(std::size_t node, std::span<const Anchor> anchors, const Box& box, Axes axes, float& limit,
                      Visit& visit) const {
        if (anchors.size() <= leaf_size) {
            limit = visit(anchors, boxes_[node]);
            return;
        }
        const std::array gaps{squared_gap(boxes_[2 * node], box, axes), squared_gap(boxes_[(2 * node) + 1], box, axes)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t side : {nearer, 1 - nearer}) {
            if (gaps[side] <= limit) search_below((2 * node) + side, half(anchors, side), box, axes, limit, visit);
        }
    }

    template <class Visit>
    void clusters_below(std::size_t node, std::span<const Anchor> anchors, float side, LayerMask layers,
                        Visit& visit) const {
        if (has_tree() && boxes_[node].longest_side() <= side) {
            visit(boxes_[node]);
        } else if (anchors.size() > leaf_size) {
            clusters_below(2 * node, half(anchors, 0), side, layers, visit);
            clusters_below((2 * node) + 1, half(anchors, 1), side, layers, visit);
        } else {
            for (const Anchor& anchor : anchors) {
                if ((anchor.layer & layers) != 0) visit(box_at(anchor.position));
            }
        }
    }

    Vector<Anchor> anchors_;
    Vector<Box> boxes_;
    /// What `fit_below` gave just after the last sort.
    float sorted_looseness_ = 0;
};

}  // namespace purview::detail
