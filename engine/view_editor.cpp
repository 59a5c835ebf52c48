#include "engine/view_editor.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace purview::detail {

void ViewEditor::note_state(PlayerSlot player, Slot slot, const PairState& state) {
    if (players_.outboxes.is_on()) players_.outboxes.follow(player, slot, state_of(player, slot), state);
    if (players_.waking.is_on() && state_of(player, slot).seen != state.seen) {
        players_.waking.prepare();
        players_.waking.count(slot, state.seen);
    }
}

void ViewEditor::set_state(PlayerSlot player, Slot slot, const PairState& state) {
    note_state(player, slot, state);
    if (players_.views.view(player).edit_extras(pool_).pairs.insert_or_assign(slot, Pair{state}).second)
        players_.observers.note_pair(slot, player);
    players_.views.queue_recheck(player, slot);
    players_.observers.forget();
}

void ViewEditor::fill(PlayerSlot player, std::span<Told> all) {
    const View& view = players_.views.view(player);
    const bool is_empty = view.pages.empty() && (!view.extras || view.extras->pairs.empty());
    for (Told& told : all) told.place = is_empty && told.state.lingered == 0 ? index_.lanes.place_of(told.slot) : none;
    std::ranges::sort(all, {}, [&](const Told& told) {
        const PageId page = page_of(told.place);
        return std::tuple{told.place == none ? none : PageView::key_for(page, index_.pages[page].spatial), told.place,
                          told.slot};
    });
    while (!all.empty()) {
        const auto end = std::ranges::find_if(all, [&](const Told& told) { return told.place != all.front().place; });
        const std::span<const Told> lane{all.begin(), end};
        all = all.subspan(lane.size());
        if (is_whole_lane(lane)) {
            append_lane(player, lane);
        } else {
            for (const Told& told : lane) set_state(player, told.slot, told.state);
        }
    }
    players_.views.wake(player, wake::start | wake::all_pages | wake::unfinished);
    players_.observers.forget();
}

bool ViewEditor::is_whole_lane(std::span<const Told> told) const {
    const Place place = told.front().place;
    if (place == none) return false;
    const Bundle* const bundle = index_.pages[page_of(place)].bundle(lane_of(place));
    const auto clash = [](const Told& a, const Told& b) { return a.slot == b.slot || a.state != b.state; };
    return told.size() == (bundle == nullptr ? 1 : bundle->members().size()) &&
           std::ranges::adjacent_find(told, clash) == told.end();
}

void ViewEditor::append_lane(PlayerSlot player, std::span<const Told> members) {
    for (const Told& member : members) note_state(player, member.slot, member.state);
    const auto& [slot, state, place] = members.front();
    View& view = players_.views.view(player);
    if (view.pages.empty() || view.pages.back().page != page_of(place)) {
        const bool is_spatial = index_.pages[page_of(place)].spatial;
        view.pages.push_back({.page = page_of(place), .spatial = is_spatial, .registered = 1});
        view.spatial_pages += is_spatial ? 1 : 0;
        SmallList<PlayerSlot>& holders = index_.pages.details(page_of(place)).holders;
        holders.resize(pool_, holders.size() + 1);
        insert_sorted<PlayerSlot>({holders.data(), holders.size()}, {&player, 1}, std::less{});
    }
    PageView& page = view.pages.back();
    page.wanted |= bit_of(place);
    page.seen |= mask_if(state.seen) & bit_of(place);
    if (state.tier != 0) page.edit_columns(pool_).tiers.set(bit_of(place), state.tier);
}

void ViewEditor::suspend(PlayerSlot player) {
    View& view = players_.views.view(player);
    if (players_.waking.is_on()) {
        view.for_each_state(index_.pages, 0, [&](Slot slot, const PairState& state) {
            if (state.seen) players_.waking.count(slot, false);
        });
    }
    for (const PageView& page : view.pages) {
        SmallList<PlayerSlot>& holders = index_.pages.details(page.page).holders;
        holders.resize(pool_, remove_sorted<PlayerSlot>({holders.data(), holders.size()}, {&player, 1}, std::less{}));
        players_.counts.exceptions_ended += count_of(page.column(&Columns::split));
        if (page.columns != nullptr) destroy_columns(pool_, page.columns);
    }
    view.pages = Vector<PageView>{&pool_};
    view.spatial_pages = 0;
    view.covers.clear();
    view.leeway = 0;
    view.cap_reach = infinity;
    view.rechecks.clear();
    view.extras.reset();
    view.is_suspended = true;
    players_.visible.drop(player);
    players_.outboxes.reset(player);
    players_.observers.forget();
}

Vector<IdentityId>& ViewEditor::begin_hand_off(PlayerSlot player) {
    catch_up_with_tick();
    handed_off_.push_back(player);
    owed_.push_back(player);
    return players_.views.view(player).edit_extras(pool_).unknown_ids;
}

void ViewEditor::hand_off(PlayerSlot player, std::span<const IdentityId> seen) {
    Vector<IdentityId>& unknown_ids = begin_hand_off(player);
    for (const IdentityId id : seen) {
        if (const Slot slot = players_.inputs.world.identity_ids().find(id); slot != none) {
            set_state(player, slot, {.seen = true, .wanted = true});
        } else {
            unknown_ids.push_back(id);
        }
    }
    sort_unique(unknown_ids);
    std::ranges::reverse(unknown_ids);
    if (!players_.report_options.parents) return;
    // A client cannot have hung anything under what it lacks.
    const World& world = players_.inputs.world;
    for (const IdentityId id : seen) {
        const Slot slot = world.identity_ids().find(id);
        const Slot parent = slot == none ? none : world.hierarchy().parent(world.hierarchy().head(slot));
        if (parent != none && !sees_any(player, parent)) watch_parent(player, world.hierarchy().head(slot)).told = none;
    }
}

bool ViewEditor::sees_any(PlayerSlot player, Slot head) const {
    return players_.inputs.world.hierarchy().any_component(head,
                                                           [&](Slot slot) { return state_of(player, slot).seen; });
}

bool ViewEditor::has(PlayerSlot player, Slot head) const {
    const World& world = players_.inputs.world;
    return sees_any(player, head) || std::ranges::any_of(world.lost_components(), [&](Slot lost) {
               return world.object_of(lost) == head && state_of(player, lost).seen;
           });
}

Rehung& ViewEditor::watch_parent(PlayerSlot player, Slot head) {
    catch_up_with_tick();
    players_.views.wake(player, wake::rechecks);
    if (owed_.empty() || owed_.back() != player) owed_.push_back(player);
    const Slot parent = players_.inputs.world.hierarchy().parent(head);
    return players_.views.view(player)
        .edit_extras(pool_)
        .rehung.try_emplace(head, Rehung{parent, parent})
        .first->second;
}

void ViewEditor::note_reparenting(Slot head, Slot parent) {
    const World& world = players_.inputs.world;
    const auto note_observers = [&](Slot slot) {
        players_.observers.for_each_candidate(slot, [&](PlayerSlot player) {
            if (state_of(player, slot).seen) watch_parent(player, head).actual = parent;
        });
    };
    world.hierarchy().for_each_component(head, note_observers);
    // A player has the object until it is told that its last component is gone.
    for (const Slot lost : world.lost_components()) {
        if (world.object_of(lost) == head) note_observers(lost);
    }
}

void ViewEditor::note_lost(Slot component) {
    const World& world = players_.inputs.world;
    const Slot head = world.object_of(component);
    if (!world.identity(head).alive() || world.hierarchy().child_count(head) == 0) return;
    players_.observers.for_each_candidate(component, [&](PlayerSlot player) {
        if (!state_of(player, component).seen || sees_any(player, head)) return;
        world.hierarchy().for_each_child(head, [&](Slot child) {
            if (has(player, child)) watch_parent(player, child);
        });
    });
}

void ViewEditor::turn_parents(bool on) {
    if (on) {
        for (const Slot lost : players_.inputs.world.lost_components()) note_lost(lost);
        return;
    }
    for (const PlayerSlot player : players_.views.all()) {
        if (ViewExtras* const extras = players_.views.view(player).extras.get()) extras->rehung.clear();
    }
}

void ViewEditor::catch_up_with_tick() {
    if (std::exchange(tick_, players_.ticks) == players_.ticks) return;
    despawns_shared_ = 0;
    owed_.clear();
    handed_off_.clear();
}

void ViewEditor::share_out_despawns() {
    catch_up_with_tick();
    const std::span<const Slot> despawned = players_.inputs.world.despawned();
    for (const Slot slot : despawned.subspan(std::exchange(despawns_shared_, despawned.size()))) {
        players_.observers.for_each_candidate(slot, [&](PlayerSlot player) {
            if (!state_of(player, slot).seen) return;
            Vector<Slot>& owed = players_.views.view(player).edit_extras(pool_).despawned;
            if (owed.empty()) owed_.push_back(player);
            if (owed.empty() || owed.back() != slot) owed.push_back(slot);
        });
    }
}

void ViewEditor::take_despawns(PlayerSlot player, Events& events) {
    share_out_despawns();
    ViewExtras* const extras = players_.views.view(player).extras.get();
    if (extras == nullptr) return;
    events.unknown_ids.swap(extras->unknown_ids);
    events.despawned.swap(extras->despawned);
    for (const Slot slot : events.despawned) set_state(player, slot, {});
}

void ViewEditor::take_owed_players(Vector<PlayerSlot>& players) {
    share_out_despawns();
    players.insert(players.end(), owed_.begin(), owed_.end());
    owed_.clear();
}

std::span<const PlayerSlot> ViewEditor::handed_off() {
    catch_up_with_tick();
    return handed_off_;
}

}  // namespace purview::detail
