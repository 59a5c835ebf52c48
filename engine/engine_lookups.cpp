// The calls that ask who sees what.
#include "parallel/engine_state.hpp"
#include "parallel/lookups/explainer.hpp"

namespace purview {

using detail::none;
using detail::PlayerSlot;
using detail::Slot;

VisibleRange Engine::visible(PlayerId player) const { return visible_at(player, std::nullopt); }
VisibleRange Engine::visible(PlayerId player, unsigned tier) const { return visible_at(player, tier); }

VisibleRange Engine::visible_at(PlayerId player, std::optional<unsigned> tier) const {
    VisibleRange range;
    const StatusCode code = state_->guard_lookup([&] {
        const PlayerSlot slot = state_->machine.world.player_ids().find(player);
        if (slot == none) return StatusCode::unknown_player;
        range.ids_ = state_->reporter.visible.read(slot, tier);
        return StatusCode::ok;
    });
    range.outcome_ = {code, player.value};
    return range;
}

ObserverRange Engine::observers(IdentityId id) const {
    ObserverRange range;
    const StatusCode code = state_->guard_lookup([&] {
        const Slot slot = state_->machine.world.identity_ids().find(id);
        if (slot == none) return StatusCode::unknown_identity;
        range.slots_ = state_->reporter.observers.read(slot);
        range.players_ = state_->machine.world.player_ids().data();
        return StatusCode::ok;
    });
    range.outcome_ = {code, id.value};
    return range;
}

bool Engine::sees(PlayerId player, IdentityId id) const {
    if (state_->has_failed() || state_->is_busy()) return false;
    const detail::Machine& machine = state_->machine;
    const PlayerSlot viewer = machine.world.player_ids().find(player);
    const Slot slot = machine.world.identity_ids().find(id);
    return viewer != none && slot != none && machine.audience.view(viewer).sees(machine.pages, slot);
}

std::optional<unsigned> Engine::tier(PlayerId player, IdentityId id) const {
    if (!sees(player, id)) return std::nullopt;
    const detail::Machine& machine = state_->machine;
    const detail::Place place = machine.pages.place(machine.world.identity_ids().find(id));
    return machine.audience.view(machine.world.player_ids().find(player))
        .tiers_of(detail::page_of(place))
        .of(detail::lane_of(place));
}

Result<Explanation> Engine::explain(PlayerId player, IdentityId id) const {
    const record::Entry entry{record::explain, player, id};
    return state_->alone<Result<Explanation>>(entry, [&]() -> Result<Explanation> {
        detail::Machine& machine = state_->machine;
        const PlayerSlot viewer = machine.world.player_ids().find(player);
        if (viewer == none) return detail::unknown(player);
        const Slot slot = machine.world.identity_ids().find(id);
        if (slot == none) return detail::unknown(id);
        return detail::explain(machine, machine.pool, viewer, slot);
    });
}

}  // namespace purview
