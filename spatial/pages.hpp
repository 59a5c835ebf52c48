// All pages, and which of them changed since the last tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/arena.hpp"
#include "core/chunked_array.hpp"
#include "core/small_list.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// What happened to a page since the last tick, as bits.
using Changes = std::uint8_t;

namespace change {
inline constexpr Changes moved = 1;      ///< Positions.
inline constexpr Changes undecided = 2;  ///< Lanes arrived, or the rules may answer differently for another reason.
inline constexpr Changes leaving = 4;    ///< `Page::leaving` has lanes.
inline constexpr Changes dissolved = 8;  ///< Some of them were dissolved.
inline constexpr Changes emptied = 16;   ///< It ends with this tick.
inline constexpr Changes any = 31;
/// Comes with `moved`: too much has moved for `PageDetails` to say what.
inline constexpr Changes untraced = 32;
}  // namespace change

/// What is needed of a page less often.
struct alignas(cache_line) PageDetails {
    /// Every point in here is in the cell.
    Box interior;
    /// While the page has `change::moved` and not `change::untraced`: holds where lanes moved from and to, and the
    /// anchors among them.
    Box moved_area;
    Mask moved_anchors = 0;
    /// The lanes with `Trait::link`.
    Mask linked = 0;
    /// In ascending slot, exactly the players whose view has this page.
    SmallList<PlayerSlot> holders;
    Cell cell;
};

/// A lane on its way into a page.
struct Arrival {
    Slot leader = none;
    Vec3 position;
    Bundle* bundle = nullptr;
    PartitionId partition = none;
    float scale = 1;
    RuleSetSlot rule_set = inherited;
    TraitSet traits = 0;
    /// For a new lane: whether any of its identities has an owner or an entry on a list.
    bool names_players = false;
};

/// Calls about different pages may run at once, except for `create` and `destroy`.
class Pages {
public:
    explicit Pages(Pool& pool);

    /// With room for `lanes`. The caller fills in what it has from its partition.
    PageId create(unsigned lanes);
    void destroy(PageId id);

    /// One more than the greatest id ever given.
    [[nodiscard]] PageId bound() const { return bound_; }
    [[nodiscard]] std::size_t count() const { return bound_ - free_.size(); }
    const Page& operator[](PageId page) const { return pages_[page]; }
    Page& operator[](PageId page) { return pages_[page]; }
    /// See `ChunkedArray::Access`.
    [[nodiscard]] auto access() const { return pages_.access(); }
    [[nodiscard]] const PageDetails& details(PageId page) const { return details_[page]; }
    PageDetails& details(PageId page) { return details_[page]; }

    /// Takes the lowest free lane, which keeps pages short, and returns it. The page must have one. If the page is
    /// mixed afterwards, the caller fills in the ranges and verdicts of `unset`. It also notes `change::undecided`.
    unsigned admit(PageId id, const Arrival& arrival, Mask& unset);
    /// The lane as it would arrive in the same partition.
    [[nodiscard]] Arrival describe(PageId id, unsigned lane) const;
    [[nodiscard]] Mask linked(PageId id) const {
        return pages_[id].has_any(set_of(Trait::link)) ? details_[id].linked : 0;
    }
    void add_trait(Place place, Trait trait);

    /// Has the next tick check where these lanes belong.
    void mark_leaving(PageId page, Mask lanes);
    void dissolve(Place place);
    /// Frees the lanes that were vacated, and the storage that the rest no longer need. Bundles are not its to free.
    void release_lanes(PageId id);

    [[nodiscard]] const Changes* changes() const { return changes_.data(); }
    Changes* changes() { return changes_.data(); }
    [[nodiscard]] bool has(PageId page, Changes some) const { return (changes_[page] & some) != 0; }
    void note(PageId page, Changes some) { changes_[page] |= some; }
    /// The pages with any of those changes, in ascending id.
    [[nodiscard]] std::span<const PageId> list(Changes some, Arena& arena) const;
    void forget_changes(std::span<const PageId> changed);

private:
    void set_capacity(Page& page, unsigned capacity);
    void make_mixed(Page& page);
    void make_uniform(Page& page);

    Pool& pool_;
    ChunkedArray<Page, PageId> pages_;
    ChunkedArray<PageDetails, PageId> details_;
    /// Padded to whole masks of pages.
    Vector<Changes> changes_;
    ChunkedStack<PageId> free_;
    PageId bound_{};
};

}  // namespace purview::detail
