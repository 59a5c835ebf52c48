// All pages, where each identity is in them, and which of them changed since the last tick.
#pragma once

#include <cstdint>
#include <span>

#include "core/arena.hpp"
#include "core/pool.hpp"
#include "core/small_list.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"
#include "spatial/write_kernels.hpp"

namespace purview::detail {

/// What is needed of a page less often.
struct PageDetails {
    Cell cell;
    /// Lanes whose rule set or relatives changed, so that whoever has a bit for them must decide again.
    Mask unsettled = 0;
    /// In ascending slot, exactly the players whose view has a holding for this page.
    SmallList holders;
    /// While `Pages::traces_moves`: holds where identities moved from and to since the last tick, and perhaps more.
    Box stirred;
};

/// An identity's place, and what else a move of it concerns.
class Home {
public:
    static constexpr unsigned place_bits = 30;

    Home() = default;
    Home(Place place, bool is_anchor, bool moves_with_others)
        : bits_{place | (is_anchor ? anchor_flag : 0) | (moves_with_others ? shared_flag : 0)} {}

    [[nodiscard]] Place place() const { return bits_ & (shared_flag - 1); }
    [[nodiscard]] bool is_anchor() const { return (bits_ & anchor_flag) != 0; }
    [[nodiscard]] bool moves_with_others() const { return (bits_ & shared_flag) != 0; }
    /// Neither of those.
    [[nodiscard]] bool is_alone() const { return bits_ < shared_flag; }
    /// Without a branch, so that it is done in vectors.
    static bool are_alone(std::span<const Home> homes) {
        Home all;
        for (const Home home : homes) all.bits_ |= home.bits_;
        return all.is_alone();
    }
    void move_to(Place place) { bits_ ^= this->place() ^ place; }

private:
    static constexpr std::uint32_t shared_flag = std::uint32_t{1} << place_bits;
    static constexpr std::uint32_t anchor_flag = shared_flag << 1;
    std::uint32_t bits_ = 0;
};

/// Calls about different pages may run at once, except for `create` and `destroy`.
class Pages {
public:
    /// For hot loops, where it stays in registers. Valid until the next `create`.
    class Reader {
    public:
        const Page& operator[](PageId page) const { return pages_[page]; }
        [[nodiscard]] bool has(PageId page, Change change) const { return changes_[page] >= change; }

    private:
        friend Pages;
        Reader(const Page* pages, const Change* changes) : pages_{pages}, changes_{changes} {}
        const Page* pages_;
        const Change* changes_;
    };

    explicit Pages(Pool& pool);
    [[nodiscard]] Reader reader() const { return {pages_.data(), changes_.data()}; }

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
    [[nodiscard]] std::span<const Home> homes() const { return homes_; }
    [[nodiscard]] Place place(Slot slot) const { return homes_[slot].place(); }
    [[nodiscard]] Vec3 position(Slot slot) const { return pages_[page_of(place(slot))].position(lane_of(place(slot))); }

    /// For probing one identity, even between ticks, when it may be outside its page's box.
    [[nodiscard]] Page alone(Slot slot) const {
        const Page& page = pages_[page_of(place(slot))];
        return {.octets = page.octets, .occupied = bit_of(place(slot)), .kin = page.kin, .box = box_at(position(slot))};
    }

    void add_home(Slot slot);
    void set_followers(Slot slot, bool is_anchor, bool moves_with_others) {
        homes_[slot] = {place(slot), is_anchor, moves_with_others};
    }
    /// Puts an identity into the lowest free lane, which keeps pages short. The page must have one.
    void admit(PageId id, Slot slot, Vec3 position, bool kin);
    void vacate(Place place);
    void unsettle(Place place, bool kin);
    /// Has the next tick check where these lanes belong.
    void mark_leaving(PageId page, Mask lanes);

    /// Whether all pages are likely to stay in cache between ticks, so that prefetching would only cost time.
    [[nodiscard]] bool fit_in_cache() const { return count() <= 512; }
    /// Comes before so many writes, on the caller's thread.
    void expect_writes(std::size_t writes) { writes_ += writes; }
    /// Whether the writes since the last tick were so few that it pays to note where they were.
    [[nodiscard]] bool traces_moves() const { return writes_ <= most_traced_; }
    /// See `WriteKernels::WritePositions`.
    bool write(std::span<const Write> writes) {
        if (traces_moves()) trace(writes);
        const bool plain = fit_in_cache() || writes.size() == 1;
        return (plain ? kernels_.cached : kernels_.uncached)(pages_.data(), changes_.data(), writes);
    }

    /// See `WriteKernels::gather`. It is for far more writes than are traced.
    bool gather(std::size_t begin, std::size_t end, const PositionRun& run) {
        return kernels_.gather(std::span{pages_}.subspan(begin, end - begin), changes_.data() + begin, run);
    }

    [[nodiscard]] bool has(PageId page, Change change) const { return changes_[page] >= change; }
    void note(PageId page, Change change) { changes_[page] = changes_[page] | change; }
    [[nodiscard]] std::size_t count_changed() const;
    /// The pages with at least that change, in ascending id.
    [[nodiscard]] std::span<const PageId> list(Change change, Arena& arena) const;
    /// Frees the lanes that were vacated, and the storage that the rest no longer need.
    void release_lanes(PageId id);
    void forget_changes();
    void end_tick();

private:
    void set_capacity(Page& page, unsigned capacity);
    void trace(std::span<const Write> writes);

    Pool& pool_;
    WriteKernels kernels_ = best_write_kernels();
    Vector<Page> pages_;
    Vector<PageDetails> details_;
    /// Padded to whole words.
    Vector<Change> changes_;
    Vector<PageId> free_;
    Vector<Home> homes_;
    std::size_t writes_ = 0, most_traced_ = 0;
};

}  // namespace purview::detail
