// The reference's updates: a scan of every seen pair, and a full sort.
#include <algorithm>
#include <array>
#include <utility>

#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// The product, by long multiplication in three digits of 32 bits, the highest first.
std::array<std::uint64_t, 3> product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t base = std::uint64_t{1} << 32U;
    const std::uint64_t low = (a % base) * (b % base);
    const std::uint64_t middle = ((a / base) * (b % base)) + ((a % base) * (b / base)) + (low / base);
    return {((a / base) * (b / base)) + (middle / base), middle % base, low % base};
}

}  // namespace

void Reference::use_updates() {
    if (std::exchange(uses_updates_, true)) return;
    for (Player* told : watched_players()) {
        for (auto& [id, sighting] : told->view) sighting.copy.sent = last_tick_.ticks;
    }
}

void Reference::set_traffic(IdentityId id, const Traffic& traffic) {
    refuse({fault(id), fault(traffic)});
    identity(id).traffic = traffic;
    if (traffic != Traffic{}) use_updates();
}

void Reference::set_bandwidth(PlayerId id, const Bandwidth& bandwidth) {
    player(id).bandwidth = bandwidth;
    if (bandwidth != Bandwidth{}) use_updates();
}

bool Reference::set_focus(PlayerId viewer, IdentityId id, std::uint32_t focus) {
    refuse({fault(viewer), fault(id), invalid_if(focus == 0 || focus > 255)});
    use_updates();
    if (sees(viewer, id)) player(viewer).view.at(id).copy.focus = focus;
    return sees(viewer, id);
}

BatchStatus Reference::mark_changed(const std::vector<IdentityId>& ids) {
    use_updates();
    return each_entry(ids.size(), [&](std::size_t index) { identity(ids[index]).marked = true; });
}

void Reference::resend(PlayerId id, const std::vector<Update>& updates) {
    View& view = player(id).view;
    use_updates();
    for (const Update& lost : updates) {
        if (!view.contains(lost.id)) continue;
        Copy& copy = view.at(lost.id).copy;
        copy.sent = std::min(copy.sent, lost.since);
        copy.pending_from = copy.pending_from.value_or(last_tick_.ticks + 1);
        tally_.note(Effect::update_resent);
    }
}

UpdateState Reference::update_state(const Player& player, IdentityId id) const {
    const Sighting& sighting = player.view.at(id);
    const RuleSet* rules = rules_for(identity(id));
    Pace pace;
    for (std::size_t tier = 0; rules != nullptr && tier < rules->pace.size() && tier <= sighting.tier; ++tier)
        pace = rules->pace[tier];
    const std::uint64_t next = last_tick_.ticks + 1;
    UpdateState state{.sent = sighting.copy.sent,
                      .pending_from = sighting.copy.pending_from.value_or(identity(id).marked ? next : 0),
                      .weight = std::uint64_t{identity(id).traffic.weight} * pace.weight * sighting.copy.focus,
                      .interval = pace.interval,
                      .focus = sighting.copy.focus};
    if (state.pending_from == 0) return state;
    const bool was_due = last_tick_.ticks >= state.sent + pace.interval;
    state.wait = was_due ? UpdateWait::bandwidth : UpdateWait::interval;
    if (state.pending_from == next) state.wait = UpdateWait::next_tick;
    return state;
}

void Reference::choose_updates(Player& player, Delta& delta) {
    const std::uint64_t now = last_tick_.ticks + 1;
    std::uint64_t spent = delta.exited.size() * std::uint64_t{player.bandwidth.exit_bytes};
    for (const IdentityId id : delta.entered) {
        spent += identity(id).traffic.spawn_bytes;
        player.view.at(id).copy.sent = now;
    }

    std::vector<std::pair<std::array<std::uint64_t, 3>, IdentityId>> due;
    for (auto& [id, sighting] : player.view) {
        const UpdateState state = update_state(player, id);
        if (state.sent == now || state.pending_from == 0) continue;
        sighting.copy.pending_from = state.pending_from;
        if (now - state.sent >= state.interval) {
            due.emplace_back(product(state.weight, now - state.pending_from + 1), id);
        } else {
            tally_.note(Effect::update_not_due);
        }
    }
    std::ranges::sort(due, [](const auto& a, const auto& b) { return a.first != b.first ? a.first > b.first : a < b; });

    for (const auto& [score, id] : due) {
        spent += identity(id).traffic.update_bytes;
        const bool is_first = delta.entered.empty() && delta.updates.empty();
        if (player.bandwidth.bytes && spent > *player.bandwidth.bytes && !is_first) {
            tally_.note(Effect::update_over_bytes);
            break;
        }
        Copy& copy = player.view.at(id).copy;
        delta.updates.push_back({id, std::exchange(copy.sent, now)});
        copy.pending_from.reset();
        tally_.note(Effect::update_sent);
    }
    std::ranges::sort(delta.updates, {}, &Update::id);
}

}  // namespace purview::reference
