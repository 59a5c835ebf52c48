// Lanes that concern the player by name: through its lists, what it owns, its groups or its pairs.
#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// The lane's bit in each of the columns that a recheck writes, as all lanes or none.
Columns read_lane(const ViewUpdate& update, const Page& page, unsigned lane) {
    const World& world = update.inputs.world;
    const PlayerSlot player = update.player();
    std::size_t members = 0;
    std::size_t shown = 0;
    std::size_t hidden = 0;
    std::size_t owned = 0;
    page.for_each_member(lane, [&](Slot slot) {
        const Listing listing = listing_of(world, slot, player);
        const bool is_owned = world.identity(slot).owner == player;
        ++members;
        shown += listing == Listing::whitelisted || (is_owned && listing == Listing::unlisted) ? 1 : 0;
        hidden += listing == Listing::blacklisted ? 1 : 0;
        owned += is_owned ? 1 : 0;
    });

    const Slot leader = page.slot(lane);
    const Program& program = update.inputs.rulebook[page.rule_set_of(lane)];
    const auto is_member = [&](GroupId group) { return world.groups().is_member(player, group); };
    const bool is_named =
        program.rule_class.search.by_named_group && std::ranges::any_of(program.footprint().named_groups, is_member);
    // If the parent of a reached child is hidden, the pin goes again.
    return {.tiers = {},
            .shown = mask_if(shown == members),
            .hidden = mask_if(hidden > 0),
            .owned = mask_if(owned == members),
            .uneven = mask_if(shown % members != 0 || hidden % members != 0 || owned % members != 0),
            .mates = mask_if(program.rule_class.reads_shared_groups &&
                             world.groups().have_one_in_common(player, world.traits(leader).joiner)),
            .pinned = mask_if(is_named || update.inputs.index.lanes.is_reached(leader))};
}

void recheck(ViewUpdate& update, Slot leader, bool by_identity) {
    const Place place = update.inputs.index.lanes.place_of(leader);
    const Columns found = read_lane(update, update.inputs.index.pages[page_of(place)], lane_of(place));
    const bool is_needed = update.inputs.world.links().is_needed(leader);
    const bool is_named = found.named() != 0 || is_needed;
    const std::uint32_t at = is_named || by_identity ? update.hold(page_of(place)) : update.find(page_of(place));
    if (at == none) return;
    PageView& page = update.view().pages[at];
    if (is_named || page.columns != nullptr) {
        Columns& columns = update.columns(page);
        for (const auto mask :
             {&Columns::shown, &Columns::hidden, &Columns::owned, &Columns::uneven, &Columns::mates, &Columns::pinned})
            assign_lanes(columns.*mask, bit_of(place), found.*mask);
        columns.by_lists &= ~bit_of(place);
        columns.linked |= mask_if(is_needed) & bit_of(place);
        if (!is_named) update.mark_untidy();
    }
    if (by_identity) update.split(update.work(at), lane_of(place));
    update.queue(at);
}

void drop_despawned(ViewUpdate& update, Slot slot) {
    const Pair* const pair = update.view().pair(slot);
    if (pair == nullptr) return;
    if (pair->state.seen) update.events().despawned.push_back(slot);
    update.view().extras->pairs.erase(slot);
    update.lost_a_parent = true;
}

}  // namespace

void run_rechecks(ViewUpdate& update, Reasons reasons) {
    View& view = update.view();
    const Lanes& lanes = update.inputs.index.lanes;
    if ((reasons & wake::start) != 0)
        for_each_named(update.inputs, update.player(), [&](Slot slot) { view.rechecks.push_back(slot); });
    if (view.extras) {
        update.events().unknown_ids.swap(view.extras->unknown_ids);
        view.extras->despawned.clear();
    }
    if (view.rechecks.empty()) return;

    // Each is a leader, and in the low bit whether its lane needs no pairs, so that those with pairs sort first.
    Vector<std::uint32_t>& queue = update.indices;
    queue.clear();
    for (const Slot slot : view.rechecks) {
        if (update.inputs.world.identity(slot).alive()) {
            queue.push_back(lanes.leader_of(slot) << 1 | (view.pair(slot) == nullptr ? 1U : 0U));
        } else {
            drop_despawned(update, slot);
        }
    }
    view.rechecks.clear();
    if (view.rechecks.capacity() > 64) view.rechecks.shrink_to_fit();
    std::ranges::sort(queue);
    queue.erase(std::ranges::unique(queue, {}, [](std::uint32_t entry) { return entry >> 1; }).begin(), queue.end());

    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Slot leader{queue[next] >> 1};
        const bool by_identity = (queue[next] & 1) == 0;
        recheck(update, leader, by_identity);
        if (!by_identity) continue;
        for (const auto& [wearer, arriving] : lanes.arriving_on(leader)) {
            // One with a pair is in the queue already, or its lane is split.
            if (view.pair(arriving) == nullptr) queue.push_back(arriving << 1);
        }
    }
}

}  // namespace purview::detail
