// The vector kernels, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "purview/traffic.hpp"
#include "spatial/anchor_set.hpp"
#include "spatial/page.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// A question about some lanes of one page.
struct Probe {
    /// Only its octets, its masks and its box are read. The box must hold all of `lanes`.
    const Page* page;
    /// Those that have passed no rule yet.
    Mask lanes;
    /// Those that the player was last told it sees.
    Mask seen;
};

/// The most probes in one call.
inline constexpr std::size_t probe_batch = 64;

/// A distance rule, ready for comparing squares.
struct SquaredRange {
    /// For lanes that are not seen, and for those that are.
    float enter = 0, stay = 0;
    LayerMask layers = all_layers;
};

/// The lanes within each of two ranges. Whoever asks applies its own hysteresis.
struct InRange {
    Mask enter = 0, stay = 0;

    [[nodiscard]] Mask passing(Mask seen) const { return enter | (stay & seen); }
    friend bool operator==(InRange, InRange) = default;
};

/// The squared distance beyond which an anchor can strike nothing more.
inline float limit_for(const Probe& probe, SquaredRange range) {
    if (probe.lanes == 0) return -1;
    return (probe.lanes & probe.seen) != 0 ? range.stay : range.enter;
}

/// One anchor's cone.
struct Cone {
    Vec3 apex;
    /// Of length 1, and 0 along an axis that is not measured.
    Vec3 direction;
    SquaredRange range;
    /// Of the half angles, for lanes that are not seen and for those that are.
    float enter_cosine = 1, stay_cosine = 1;
};

/// The lanes of one page that compete under a cap.
struct Contenders {
    Mask seen = 0, unseen = 0;
};

/// Squares. Without such a lane, they are 0 and infinity.
struct Extremes {
    float farthest_seen = 0, nearest_unseen = 0;
};

struct alignas(16) LaneMove {
    Vec3 position;
    Place place;
};

/// By lane, for one page. A lane has a move if the entry has its place: any other is left over from another page.
struct alignas(cache_line) StagedMoves : std::array<LaneMove, page_lanes> {};

/// The most moves in one call.
inline constexpr std::size_t move_batch = 512;

inline constexpr std::size_t few_words = 64;

struct Kernels {
    // These two return how many distances they took.
    /// Strikes the lanes that are within range of one point, whatever `range.layers` says. There must be a probe.
    using FromPoint = std::size_t (*)(std::span<Probe> probes, Vec3 anchor, SquaredRange range);
    /// From the nearest of some anchors, which `bounds` holds. It measures at least the lanes that could pass, and adds
    /// to `found`.
    using FromLeaf = std::size_t (*)(const Probe& probe, std::span<const Anchor> anchors, const Box& bounds,
                                     SquaredRange range, InRange& found);
    /// One for each of `Axes`.
    std::array<FromPoint, 3> strike_from_point;
    std::array<FromLeaf, 3> measure_from_leaf;

    /// Strikes the lanes that are in the cone, and returns how many it measured.
    using InCone = std::size_t (*)(std::span<Probe> probes, const Cone& cone);
    std::array<InCone, 3> strike_in_cone;

    /// Lowers each lane's square to that of its distance to the nearest of the anchors on `layers`, or with `first`
    /// sets it. Returns how many distances that took.
    using LowerSquares = std::size_t (*)(const Page& page, std::span<const Anchor> anchors, LayerMask layers,
                                         LaneValues& squares, bool first);
    std::array<LowerSquares, 3> lower_squares;
    /// The occupied lanes whose root is within their own range times `scale`.
    Mask (*roots_within)(const Page& page, const LaneValues& squares, const LaneValues& ranges, float scale);

    /// Copies the values of `lanes` to `packed`, which has room for a whole page, and returns their end.
    float* (*pack)(const LaneValues& values, Mask lanes, float* packed);
    /// `values` is in whole octets.
    std::size_t (*count_below)(std::span<const float> values, float limit);
    /// Of values that are not negative.
    float (*greatest)(std::span<const float> values);

    /// Those of `lanes` whose value is less.
    Mask (*lanes_below)(const LaneValues& values, Mask lanes, float limit);
    // For these two, `squares` has an element for each of `pages`.
    Extremes (*find_extremes)(std::span<const Contenders> pages, const LaneValues* squares);
    /// Leaves the seen lanes from one square on, and the unseen ones up to another.
    void (*keep_contested)(std::span<Contenders> pages, const LaneValues* squares, float seen_from, float unseen_to);

    /// Stores the positions in order, and gives `change::moved` and `change::untraced` to each page where one differs.
    /// Lists the moves that are not within their page's box, and returns the end of that list.
    const LaneMove** (*store)(Pages& pages, std::span<const LaneMove> moves, const LaneMove** outside);
    /// The same for a whole page at once, which is quicker if many of its lanes move. It returns a mask.
    Mask (*store_page)(Pages& pages, PageId id, const StagedMoves& moves);
    /// Whether so many floats in a row are all legal coordinates.
    bool (*are_legal)(const std::byte* first, std::size_t count);
    /// Sorts up to `few_words` that all differ.
    void (*sort_few)(std::span<const std::uint64_t> words, std::uint64_t* sorted);
    /// The same by id.
    void (*sort_few_updates)(std::span<const Update> updates, Update* sorted);

    std::string_view target;
};

/// Those for the best instruction set that Highway finds on this CPU.
Kernels best_kernels();

}  // namespace purview::detail
