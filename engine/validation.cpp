#include "engine/validation.hpp"

#include <algorithm>
#include <string>

namespace purview::detail {
namespace {

class Validator {
public:
    explicit Validator(const Players& players)
        : players_{players}, world_{players.inputs.world}, index_{players.inputs.index}, pages_{index_.pages} {}

    Status run() {
        world_.for_each_identity([&](Slot slot) { check_identity(slot); });
        for (PageId page{}; page < pages_.bound(); ++page) check_page(page);
        for (const PlayerSlot player : players_.views.all()) check_view(player);
        if (players_.outboxes.is_on()) {
            for (const PlayerSlot player : players_.views.all()) check_outbox(player);
        }
        require(holders_ == held_, "each holder has the page in its view");
        return broken_ == nullptr ? Status{}
                                  : Status{StatusCode::internal_error, std::string{"it must hold that "} + broken_};
    }

private:
    void require(bool holds, const char* invariant) {
        if (!holds && broken_ == nullptr) broken_ = invariant;
    }

    void check_identity(Slot slot) {
        require(world_.identity_ids().find(world_.identity_ids()[slot]) == slot, "an id leads to its slot");
        const Place place = index_.lanes.place_of(slot);
        if (place == none) {
            require(world_.routes()[slot].has(Route::touched), "what has no lane is down for one");
            return;
        }
        const Page& page = pages_[page_of(place)];
        require((page.occupied & bit_of(place)) != 0 && page.slot(lane_of(place)) == index_.lanes.leader_of(slot),
                "an identity's route leads to its lane");
    }

    void check_lane(PageId id, unsigned lane) {
        const Page& page = pages_[id];
        const Partition& partition = index_.partitions[page.partition];
        page.for_each_member(lane, [&](Slot slot) {
            require(world_.identity(slot).alive() && index_.lanes.place_of(slot) == place_at(id, lane),
                    "a lane's members lead back to it");
            require(world_.position(slot) == page.position(lane), "a lane is where its members are");
            require(world_.identity(slot).rule_set == page.rule_set_of(lane) &&
                        world_.traits(slot).range_scale == page.scale_of(lane) &&
                        world_.traits(slot).space == partition.space(),
                    "a lane has its members' rules, scale and space");
            require(!world_.is_anchor(slot) || has_lane(page.with(Trait::anchor), lane), "anchors are marked");
        });
        const Footprint& footprint = players_.inputs.rulebook[page.rule_set_of(lane)].footprint();
        require(footprint.enter * page.scale_of(lane) <= partition.layout().enter, "a layout is searched far enough");
        if (has_lane(page.leaving, lane)) return;
        require(page.box.contains(page.position(lane)), "a page's box holds its lanes");
        require(partition.lattice().cell_of(page.position(lane)) == pages_.details(id).cell,
                "a lane is in its page's cell");
    }

    void check_page(PageId id) {
        const Page& page = pages_[id];
        const PageDetails& details = pages_.details(id);
        holders_ += details.holders.size();
        if (page.partition == none) return;
        require(page.occupied != 0, "no empty page outlives a tick");
        require(octets_for(page.occupied) <= page.capacity, "a page has room for its lanes");
        require(page.leaving == 0 || pages_.has(id, change::leaving), "leaving lanes are marked for the tick");
        require(std::ranges::is_sorted(details.holders), "holders are sorted");
        const GridCell* cell = index_.partitions[page.partition].grid().find(details.cell);
        require(cell != nullptr && std::ranges::count(cell->pages, id) == 1, "a page is listed in its cell");
        for_each_lane(Overlay::intact(page), [&](unsigned lane) { check_lane(id, lane); });
    }

    void check_view(PlayerSlot player) {
        const View& view = players_.views.view(player);
        require(std::ranges::is_sorted(view.pages, {}, &PageView::key), "a view's pages are sorted");
        for (const PageView& held : view.pages) {
            const Page& page = pages_[held.page];
            ++held_;
            require(page.partition != none && page.spatial == (held.spatial != 0), "a held page exists");
            require((held.any() & ~page.occupied) == 0, "no bit is on a free lane");
            require((held.seen & ~held.wanted) == 0, "what is seen is wanted");
            require(held.columns == nullptr || (held.columns->tiers.above_0() & ~held.seen) == 0,
                    "only what is seen has a tier");
            require(std::ranges::binary_search(pages_.details(held.page).holders, player), "a page knows its holders");
            for_each_lane(held.column(&Columns::split), [&](unsigned lane) {
                page.for_each_member(lane, [&](Slot slot) {
                    require(view.pair(slot) != nullptr && !has_lane(held.wanted, lane),
                            "a split lane has pairs, and no bits");
                });
            });
        }
    }

    void check_outbox(PlayerSlot player) {
        const Outbox& outbox = players_.outboxes[player];
        std::size_t seen = 0, pending = 0, queued = 0;
        players_.views.view(player).for_each_state(pages_, 0, [&](Slot slot, const PairState& state) {
            require(state.seen == outbox.pairs.find(slot).exists(), "what is seen has a tick on which it was sent");
            seen += state.seen ? 1 : 0;
            pending += outbox.is_pending(slot) ? 1 : 0;
        });
        outbox.for_each_pending(players_.ticks, [&](Slot /*slot*/, std::uint64_t /*tick*/) { ++queued; });
        require(seen == outbox.pairs.size(), "only what is seen has been sent");
        require(pending == queued, "each pending update is queued once");
    }

    const Players& players_;
    const World& world_;
    const Index& index_;
    const Pages& pages_;
    const char* broken_ = nullptr;
    std::size_t holders_ = 0, held_ = 0;
};

}  // namespace

Status validate(const Players& players) { return Validator{players}.run(); }

}  // namespace purview::detail
