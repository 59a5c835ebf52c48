// The memory cap.
#include <algorithm>
#include <bit>
#include <string>

#include "engine/engine_state.hpp"

namespace purview {
namespace {

std::size_t count_seen(const detail::View& view, const detail::Pages& pages) {
    std::size_t seen = 0;
    for (const detail::PageView& held : view.pages) {
        const detail::Page& page = pages[held.page];
        const detail::Mask lanes = held.seen | held.column(&detail::Columns::split);
        seen += detail::count_of(lanes);
        if (!page.has_any(set_of(detail::Trait::bundle))) continue;
        detail::for_each_lane(lanes, [&](unsigned lane) {
            if (const detail::Bundle* const bundle = page.bundle(lane)) seen += bundle->members().size() - 1;
        });
    }
    return seen;
}

}  // namespace

std::size_t Engine::State::bytes_held() const {
    const auto outside_pool = [](const State& state) { return sizeof(State) + state.index.partitions.foreign_bytes(); };
    return runtime.pool.system()->bytes_held() + outside_pool(*this) + (predecessor ? outside_pool(*predecessor) : 0);
}

Engine::State::ViewSizes Engine::State::sample_views() const {
    constexpr std::size_t most_samples = 16;
    const std::span<const detail::PlayerSlot> all = players.views.all();
    const std::size_t samples = std::min(all.size(), most_samples);
    ViewSizes sizes = samples == 0 ? ViewSizes{} : ViewSizes{.most_seen = 0};
    for (std::size_t nth = 0; nth < samples; ++nth) {
        const detail::View& view = players.views.view(all[all.size() * ((2 * nth) + 1) / (2 * samples)]);
        const std::size_t seen = count_seen(view, index.pages);
        sizes.pairs += seen * all.size() / samples;
        sizes.most_seen = std::max(sizes.most_seen, seen);
        sizes.most_pages = std::max(sizes.most_pages, view.pages.size());
    }
    return sizes;
}

void Engine::State::review_room() {
    view_sizes = sample_views();
    // The ring grows by itself, and is the one thing that the game can do without.
    if (recorder && !has_room(room_for_player())) recorder->give_up_ring();
}

// A newcomer's first delta is its whole view, which is taken to be like the largest of the sample.
std::size_t Engine::State::room_for_view() const {
    return (view_sizes.most_pages * detail::room_for::viewed_page) +
           (view_sizes.most_seen * detail::room_for::seen_pair) + detail::room_for::player;
}

// The arrays that have an element for each player double when they are full.
std::size_t Engine::State::room_for_player() const {
    const std::size_t slots = world.player_ids().slot_bound();
    const bool are_full = std::has_single_bit(slots) && world.player_ids().slots_taken() == slots;
    return room_for_view() + (are_full ? 3 * slots * sizeof(detail::View) : 0);
}

std::size_t Engine::State::room_for_observers(std::size_t identities) const {
    if (view_sizes.pairs == 0) return 0;
    return identities * detail::room_for::seen_pair * view_sizes.pairs /
           std::max<std::size_t>(world.identity_ids().size(), 1);
}

std::size_t Engine::State::room_for_viewpoint(PlayerId player, ViewpointId id) const {
    if (config.memory_cap == 0 || has_failed()) return 0;
    const detail::PlayerSlot slot = world.player_ids().find(player);
    return slot == detail::none || world.settings(slot).viewpoints.contains(id) ? 0 : room_for_view();
}

std::size_t Engine::State::room_for_group(GroupId group) const {
    return has_failed() || world.groups().find(group) != detail::none ? 0 : detail::room_for::group;
}

std::size_t Engine::State::room_for_tick() const {
    const std::size_t identities = world.identity_ids().size();
    return (identities * detail::room_for::busy_identity) + (index.pages.count() * detail::room_for::busy_page) +
           (view_sizes.pairs * detail::room_for::seen_pair) +
           (std::min(identities, detail::Partitions::sampled_identities) * detail::room_for::sampled_identity);
}

std::size_t Engine::State::room_to_index(std::size_t lanes) const {
    // A lane may have many identities, so it is taken to have its share of all.
    const std::size_t all = std::max<std::size_t>(index.lanes.count(), 1);
    return (world.identity_ids().size() * lanes / all * detail::room_for::indexed_identity) +
           (std::min(lanes, index.pages.count()) * detail::room_for::indexed_page);
}

std::size_t Engine::State::room_for_rules(detail::RuleSetSlot slot, const RuleSet* rules) const {
    const std::size_t lanes = index.lanes.count_using(slot);
    return lanes > 0 && rulebook.would_reclassify(slot, rules) ? room_to_index(lanes) : 0;
}

std::size_t Engine::State::room_to_redefine(RuleSetId id, const RuleSet& rules) const {
    const detail::RuleSetSlot slot = world.rule_sets().find(id);
    if (slot == detail::inherited || !detail::check_rule_set(rules).ok()) return 0;
    const bool is_default = slot == world.default_rule_set();
    return room_for_rules(slot, &rules) + (is_default ? room_for_rules(detail::inherited, &rules) : 0);
}

std::size_t Engine::State::room_for_default(std::optional<RuleSetId> id) const {
    if (!world.check(id).ok()) return 0;
    return room_for_rules(detail::inherited, id ? world.rules(world.rule_sets().find(id)) : nullptr);
}

// Less what the same call adds to the cap.
std::size_t Engine::State::room_to_configure(const Config& wanted) const {
    if (wanted.cell_size == config.cell_size || wanted.memory_cap == 0) return 0;
    const std::size_t bytes = room_to_index(index.lanes.count());
    return bytes - std::min(bytes, wanted.memory_cap - std::min(wanted.memory_cap, config.memory_cap));
}

// Each view has yet to take the pages that it only covers, and arrivals get their lanes again.
std::size_t Engine::State::room_for_first_tick() const {
    std::size_t bytes =
        (view_sizes.most_seen * detail::room_for::pair) + (world.touched().size() * detail::room_for::busy_identity);
    for (const detail::PlayerSlot player : players.views.all())
        bytes +=
            detail::room_for::first_look + (players.views.view(player).pages.size() * detail::room_for::first_cover);
    return bytes;
}

bool Engine::State::has_room(std::size_t bytes) const {
    if (config.memory_cap == 0 || bytes == 0) return true;
    // Half of what is free counts, since it may be of the wrong sizes.
    const detail::IdentityIds& ids = world.identity_ids();
    const std::size_t vacant =
        ((ids.slot_bound() - ids.slots_taken()) * detail::room_for::vacant_slot) +
        ((index.pages.bound() - index.pages.count()) * (sizeof(detail::Page) + sizeof(detail::PageDetails)));
    const std::size_t spare = (runtime.pool.bytes_free() / 2) + vacant;
    // The index and the views also grow by themselves as things move.
    const std::size_t headroom = room_for_tick() + (config.memory_cap / 8);
    const std::size_t needed = bytes_held() + promised_bytes + bytes + headroom;
    return needed - std::min(spare, needed) <= config.memory_cap;
}

Status Engine::State::over_cap() const {
    return Status{StatusCode::over_memory_cap, "the call and the next tick would not fit into the memory cap of " +
                                                   std::to_string(config.memory_cap) + " bytes, of which " +
                                                   std::to_string(bytes_held()) + " are in use"};
}

}  // namespace purview
