#include "parallel/machine/validation.hpp"

#include <algorithm>
#include <bit>
#include <string>

namespace purview::detail {
namespace {

class Validator {
public:
    explicit Validator(const Machine& machine) : machine_{machine}, pages_{machine.pages} {}

    Status run() {
        machine_.world.for_each_identity([&](Slot slot) { check_identity(slot); });
        for (PageId page = 0; page < pages_.bound(); ++page) check_page(page);
        for (const PlayerSlot player : machine_.audience.by_place()) check_view(player);
        require(lanes_ == machine_.world.identity_ids().size(), "each occupied lane has a living identity");
        require(holders_ == holdings_, "each holder has a holding");
        return broken_ == nullptr ? Status{}
                                  : Status{StatusCode::internal_error, std::string{"it must hold that "} + broken_};
    }

private:
    void require(bool holds, const char* invariant) {
        if (!holds && broken_ == nullptr) broken_ = invariant;
    }

    void check_identity(Slot slot) {
        const World& world = machine_.world;
        const Place place = pages_.place(slot);
        const Page& page = pages_[page_of(place)];
        require(world.identity_ids().find(world.identity_ids()[slot]) == slot, "an id leads to its slot");
        require((page.occupied & bit_of(place)) != 0 && page.slot(lane_of(place)) == slot,
                "an identity is at its home");
        require(((page.kin & bit_of(place)) == 0) == world.hierarchy().is_plain(slot), "kin are marked, and only they");
        require(pages_.home(slot).is_anchor() == world.identity(slot).is_anchor(),
                "a home knows whether it is an anchor's");
        require(pages_.home(slot).moves_with_others() == world.hierarchy().moves_with_others(slot),
                "a home knows what moves with it");
        require(pages_.position(slot) == pages_.position(world.hierarchy().head(slot)), "an object is at one point");
        if ((page.leaving & bit_of(place)) != 0) return;

        const Shelf& shelf = machine_.shelves[page.shelf];
        const std::optional<ShelfKey> key = machine_.shelves.key_for(slot);
        require(key ? page.shelf > Shelves::closed && shelf.key() == *key : page.shelf == Shelves::closed,
                "a settled identity is on its shelf");
        require(page.box.contains(pages_.position(slot)), "a page's box holds its lanes");
        require(shelf.lattice().cell_of(pages_.position(slot)) == pages_.details(page_of(place)).cell,
                "a lane is in its page's cell");
    }

    void check_page(PageId id) {
        const Page& page = pages_[id];
        const PageDetails& details = pages_.details(id);
        lanes_ += static_cast<std::size_t>(std::popcount(page.occupied));
        holders_ += details.holders.size();
        if (page.shelf == none) return;
        require(octets_for(page.occupied | page.leaving) <= page.capacity, "a page has room for its lanes");
        require((page.occupied | page.leaving) != 0, "no empty page outlives a tick");
        require(page.leaving == 0 || pages_.has(id, Change::leaving), "leaving lanes are marked for the tick");
        require(std::ranges::is_sorted(details.holders), "holders are sorted");
        if (page.shelf == Shelves::nursery) return;
        const GridCell* cell = machine_.shelves[page.shelf].grid().find(details.cell);
        require(cell != nullptr && std::ranges::count(cell->pages, id) == 1, "a page is listed in its cell");
    }

    void check_view(PlayerSlot player) {
        const View& view = machine_.audience.view(player);
        view.for_each_holding([&](const Holding& holding) {
            const Page& page = pages_[holding.page];
            const Vector<Holding>& part = view.part_for(page);
            ++holdings_;
            require(holding.shelf == page.shelf, "a held page exists");
            require(!std::less{}(&holding, part.data()) && std::less{}(&holding, part.data() + part.size()),
                    "a holding is in its part of the view");
            require(((holding.seen | holding.fixed) & page.free_lanes()) == 0, "no bit is on a free lane");
            require((view.tiers_of(holding.page).above_0() & ~holding.seen) == 0, "only what is seen has a tier");
            require(std::ranges::binary_search(pages_.details(holding.page).holders, player),
                    "a page knows its holders");
        });
    }

    const Machine& machine_;
    const Pages& pages_;
    const char* broken_ = nullptr;
    std::size_t lanes_ = 0, holders_ = 0, holdings_ = 0;
};

}  // namespace

Status validate(const Machine& machine) { return Validator{machine}.run(); }

}  // namespace purview::detail
