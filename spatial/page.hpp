// A page holds up to 64 lanes of one cell, so that a set of them is one machine word. A lane is a point, and the
// identities there that every player decides alike: an object with its parts, or an identity by itself.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/hints.hpp"
#include "core/slots.hpp"
#include "spatial/box.hpp"
#include "spatial/bundle.hpp"

namespace purview::detail {

enum PageId : std::uint32_t {};
enum PartitionId : std::uint32_t {};
/// One bit for each lane of a page.
using Mask = std::uint64_t;

inline constexpr unsigned page_lanes = 64;
inline constexpr unsigned octet_lanes = 8;
inline constexpr Mask all_lanes = ~Mask{0};

constexpr PageId page_of(Place place) { return PageId{place / page_lanes}; }
constexpr unsigned lane_of(Place place) { return place % page_lanes; }
constexpr Mask bit_of(unsigned lane) { return Mask{1} << lane; }
constexpr Mask bit_of(Place place) { return bit_of(lane_of(place)); }
constexpr Place place_at(PageId page, unsigned lane) { return Place{(page * page_lanes) + lane}; }
constexpr PageId page_after(PageId page, std::size_t steps) { return static_cast<PageId>(page + steps); }
constexpr unsigned first_lane(Mask lanes) { return static_cast<unsigned>(std::countr_zero(lanes)); }
/// `std::popcount` is a library call unless the whole build asks for a newer processor.
constexpr unsigned count_of(Mask lanes) {
    lanes -= lanes >> 1 & 0x5555555555555555;
    lanes = (lanes & 0x3333333333333333) + (lanes >> 2 & 0x3333333333333333);
    return static_cast<unsigned>(((lanes + (lanes >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}
constexpr bool has_lane(Mask lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }
/// All lanes or none.
constexpr Mask mask_if(bool condition) { return Mask{0} - Mask{condition}; }
/// Gives `lanes` the bits that they have in `from`.
constexpr void assign_lanes(Mask& mask, Mask lanes, Mask from) { mask ^= (mask ^ from) & lanes; }

/// The octets that it takes to reach the highest of `lanes`.
constexpr unsigned octets_for(Mask lanes) {
    return (static_cast<unsigned>(std::bit_width(lanes)) + octet_lanes - 1) / octet_lanes;
}

template <class Visit>
void for_each_lane(Mask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(first_lane(lanes));
}

/// A bit for each index below `count`, which is at most 64, for which `holds` is true. It picks items without a branch
/// and without a store: see "Stores" in docs/architecture.md.
template <class Holds>
Mask mask_of(std::size_t count, Holds holds) {
    Mask found = 0;
    for (std::size_t index = count; index-- > 0;) found = (2 * found) + (holds(static_cast<unsigned>(index)) ? 1 : 0);
    return found;
}

/// Those of `items` for which `holds` is true.
template <class Holds>
Mask those_of(Mask items, Holds holds) {
    Mask found = 0;
    for_each_lane(items, [&](unsigned index) { found |= Mask{holds(index)} << index; });
    return found;
}

/// Puts the low bits of `packed`, in order, on the lanes of `lanes`.
inline Mask spread_over(Mask packed, Mask lanes) {
    Mask spread = 0;
    for_each_lane(lanes, [&](unsigned lane) { spread |= (std::exchange(packed, packed >> 1) & 1) << lane; });
    return spread;
}

/// Eight lanes, by axis. The slots share a cache line with a coordinate, so an event finds its slot warm.
struct alignas(cache_line) Octet {
    std::array<float, octet_lanes> x, y, z;
    /// Of each lane's leader: the identity that the others in it are parts of.
    std::array<Slot, octet_lanes> slot;
};

/// A number for each lane.
struct alignas(cache_line) LaneValues : std::array<float, page_lanes> {};

/// What a rule set says of some lanes, by whether they are within its primary range and share a group with the player.
/// Lanes in neither mask must be put to the rules.
struct Verdicts {
    static constexpr std::size_t index(bool near, bool mate) { return (near ? 1U : 0U) + (mate ? 2U : 0U); }

    std::array<Mask, 4> passes{}, fails{};
};

/// For a page whose lanes differ in rule set or range scale.
struct LaneRules {
    /// The primary range, times the lane's scale.
    LaneValues enter{}, stay{};
    Verdicts verdicts;
    std::array<float, page_lanes> scale{};
    std::array<RuleSetSlot, page_lanes> rule_set{};
};

/// What sets a lane apart from a root object that has nothing to do with any other lane.
enum class Trait : std::uint8_t {
    child,      ///< The leader's object has a parent.
    component,  ///< The leader is not the head of its object.
    parent,     ///< An object in it may have a child in another lane.
    shared,     ///< An object in it has an identity in another lane.
    anchor,     ///< A player or a team sees from it.
    bundle,     ///< It has more than one identity.
    link,       ///< A link leads from it or to it. See `Pages::linked`.
};
using TraitSet = std::uint8_t;
inline constexpr std::size_t trait_masks = 5;

template <class... Traits>
constexpr TraitSet set_of(Traits... traits) {
    return static_cast<TraitSet>(((1U << static_cast<unsigned>(traits)) | ...));
}

/// A sweep of plain lanes reads only the first cache line.
struct alignas(cache_line) Page {
    /// `capacity` of them: a page with few lanes is small.
    Octet* octets = nullptr;
    Mask occupied = 0;
    /// While occupied: lanes that may belong in another cell now. Once vacated, a lane stays here and keeps its
    /// identities until the tick ends, so that each player's bits can follow.
    Mask leaving = 0;
    /// Holds every occupied lane that is not leaving.
    Box box{};
    PartitionId partition = none;
    /// These two hold for all lanes, unless the page is `mixed`.
    float scale = 1;
    RuleSetSlot rule_set = inherited;
    bool mixed = false;
    std::uint8_t capacity = 0;
    /// Whether a move can change what a player is told.
    bool spatial = false;
    /// Whether its rule sets have tiers.
    bool tiered = false;
    /// Whether its cell still lists it. An emptied page lives on until the tick ends.
    bool listed = true;
    /// Those that any lane has.
    TraitSet any_traits = 0;

    std::array<Mask, trait_masks> traits{};
    /// Lanes with an identity that was touched. The next tick vacates them, and makes new lanes of the survivors.
    Mask dissolved = 0;
    /// Null unless some lane has had a bundle. The entry of a free lane means nothing.
    std::array<Bundle*, page_lanes>* bundles = nullptr;
    /// Null unless it is `mixed`.
    LaneRules* lane_rules = nullptr;

    [[nodiscard]] Slot slot(unsigned lane) const { return octets[lane / octet_lanes].slot[lane % octet_lanes]; }
    [[nodiscard]] Vec3 position(unsigned lane) const {
        const Octet& octet = octets[lane / octet_lanes];
        const unsigned at = lane % octet_lanes;
        return {octet.x[at], octet.y[at], octet.z[at]};
    }
    void store(unsigned lane, Vec3 position) const {
        Octet& octet = octets[lane / octet_lanes];
        const unsigned at = lane % octet_lanes;
        octet.x[at] = position.x;
        octet.y[at] = position.y;
        octet.z[at] = position.z;
    }

    [[nodiscard]] bool has_any(TraitSet some) const { return (any_traits & some) != 0; }
    [[nodiscard]] Mask with(Trait trait) const {
        return has_any(set_of(trait)) ? traits[static_cast<std::size_t>(trait)] : 0;
    }
    /// Null for a lane with one identity.
    [[nodiscard]] Bundle* bundle(unsigned lane) const {
        return has_any(set_of(Trait::bundle)) ? (*bundles)[lane] : nullptr;
    }
    /// Any lane will do.
    void prefetch_position(unsigned lane) const {
        prefetch_range(address_past(octets, lane / octet_lanes * sizeof(Octet)), sizeof(Octet));
    }
    void prefetch_positions() const { prefetch_range(octets, capacity * sizeof(Octet)); }
    void prefetch_bundle(unsigned lane) const {
        if (has_any(set_of(Trait::bundle))) prefetch(bundles, lane * sizeof(Bundle*));
    }
    [[nodiscard]] std::uint32_t objects(unsigned lane) const {
        return bundle(lane) != nullptr ? bundle(lane)->objects() : 1;
    }
    [[nodiscard]] RuleSetSlot rule_set_of(unsigned lane) const { return mixed ? lane_rules->rule_set[lane] : rule_set; }
    [[nodiscard]] float scale_of(unsigned lane) const { return mixed ? lane_rules->scale[lane] : scale; }

    /// Those of `lanes` that have the rule set.
    [[nodiscard]] Mask using_rule_set(Mask lanes, RuleSetSlot wanted) const {
        if (!mixed) return lanes & mask_if(rule_set == wanted);
        return those_of(lanes, [&](unsigned lane) { return lane_rules->rule_set[lane] == wanted; });
    }
    [[nodiscard]] Mask with_scale(Mask lanes, float wanted) const {
        if (!mixed) return lanes & mask_if(scale == wanted);
        return those_of(lanes, [&](unsigned lane) { return lane_rules->scale[lane] == wanted; });
    }
    /// Whether it is a `LonePage`.
    [[nodiscard]] bool is_lone() const { return partition == none; }
    [[nodiscard]] Mask free_lanes() const { return ~(occupied | leaving); }

    /// Calls `visit(slot)` for each identity of the lane, parents first.
    template <class Visit>
    void for_each_member(unsigned lane, Visit visit) const {
        if (const Bundle* const shared = bundle(lane)) {
            for (const Member& member : shared->members()) visit(member.slot);
        } else {
            visit(slot(lane));
        }
    }

    /// Calls `visit(head)` for each object whose head is in the lane.
    template <class Visit>
    void for_each_head(unsigned lane, Visit visit) const {
        if (const Bundle* const shared = bundle(lane)) {
            for (const Member& member : shared->members()) {
                if (member.order == 0) visit(member.slot);
            }
        } else if (!has_lane(with(Trait::component), lane)) {
            visit(slot(lane));
        }
    }
};

static_assert(sizeof(Octet) == 2 * cache_line && sizeof(Page) == 2 * cache_line);

/// One identity as a page of its own, for asking the rules about it alone.
class LonePage {
public:
    static constexpr Mask lane = 1;

    LonePage(Slot slot, Vec3 position)
        : page_{.octets = &octet_, .occupied = lane, .box = box_at(position), .capacity = 1} {
        page_.store(0, position);
        octet_.slot[0] = slot;
    }
    LonePage(const LonePage&) = delete;
    LonePage& operator=(const LonePage&) = delete;
    ~LonePage() = default;

    [[nodiscard]] const Page* get() const { return &page_; }

private:
    Octet octet_{};
    Page page_;
};

}  // namespace purview::detail
