// All pages, where each identity is in them, and which of them changed since the last tick.
#pragma once

#include <cstdint>
#include <span>

#include "core/pool.hpp"
#include "core/small_list.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// What happened to a page since the last tick. Each level includes those before it.
enum class Change : std::uint8_t {
    unchanged,
    moved,      ///< Positions.
    admitted,   ///< Identities arrived.
    leaving,    ///< `Page::leaving` may have lanes.
    unsettled,  ///< `PageDetails::unsettled` may have lanes.
};

/// What is needed of a page less often.
struct PageDetails {
    Cell cell;
    /// Lanes whose rule set or relatives changed, so that whoever has a bit for them must decide again.
    Mask unsettled = 0;
    /// In ascending slot, exactly the players whose view has a holding for this page.
    SmallList holders;
};

/// An identity's place, with a flag in the top bit.
class Home {
public:
    Home() = default;
    Home(Place place, bool followed) : bits_{place | (followed ? flag : 0)} {}
    [[nodiscard]] Place place() const { return bits_ & ~flag; }
    /// Whether a move concerns more than this lane: the object has other identities, or this is an anchor.
    [[nodiscard]] bool followed() const { return (bits_ & flag) != 0; }

private:
    static constexpr std::uint32_t flag = std::uint32_t{1} << 31;
    std::uint32_t bits_ = 0;
};

/// Calls about different pages may run at once, except for `create` and `destroy`.
class Pages {
public:
    explicit Pages(Pool& pool);

    /// With room for `lanes`. No move makes an identity leave a page that is not `spatial`.
    PageId create(ShelfId shelf, const Cell& cell, unsigned lanes, bool spatial);
    void destroy(PageId page);
    /// One more than the greatest id ever given.
    [[nodiscard]] PageId bound() const { return static_cast<PageId>(pages_.size()); }
    [[nodiscard]] std::size_t count() const { return pages_.size() - free_.size(); }

    const Page& operator[](PageId page) const { return pages_[page]; }
    Page& operator[](PageId page) { return pages_[page]; }
    [[nodiscard]] const PageDetails& details(PageId page) const { return details_[page]; }
    PageDetails& details(PageId page) { return details_[page]; }

    /// A despawned identity keeps its last one until the tick ends.
    [[nodiscard]] const Home& home(Slot slot) const { return homes_[slot]; }
    [[nodiscard]] Place place(Slot slot) const { return homes_[slot].place(); }
    [[nodiscard]] Vec3 position(Slot slot) const { return pages_[page_of(place(slot))].position(lane_of(place(slot))); }

    void add_home(Slot slot);
    void set_followed(Slot slot, bool followed) { homes_[slot] = {place(slot), followed}; }
    /// Puts an identity into the lowest free lane, which keeps pages short. The page must have one.
    void admit(PageId id, Slot slot, Vec3 position, bool kin);
    void vacate(Place place);
    void unsettle(Place place, bool kin);
    /// Has the next tick check where these lanes belong.
    void mark_leaving(PageId page, Mask lanes);

    void write(Place place, Vec3 position) {
        Page& page = pages_[page_of(place)];
        const Vec3 old = page.position(lane_of(place));
        page.set_position(lane_of(place), position);
        // Servers that send every position on every tick should not wake anyone for those at rest.
        if (old != position) note(page_of(place), Change::moved);
        if (!page.box.contains(position)) [[unlikely]]
            mark_leaving(page_of(place), bit_of(place));
    }

    [[nodiscard]] bool has(PageId page, Change change) const { return changes_[page] >= change; }
    void note(PageId page, Change change) { changes_[page] = std::max(changes_[page], change); }
    /// Appends, in ascending id, the pages with at least that change.
    void list(Change change, Vector<PageId>& found) const;
    /// Frees the lanes that were vacated, and the storage that the rest no longer need.
    void end_tick(PageId id);

private:
    void set_capacity(Page& page, unsigned capacity);

    Pool& pool_;
    Vector<Page> pages_;
    Vector<PageDetails> details_;
    /// Padded to whole words.
    Vector<Change> changes_;
    Vector<PageId> free_;
    Vector<Home> homes_;
};

}  // namespace purview::detail
